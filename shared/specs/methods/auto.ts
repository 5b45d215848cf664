import { ON_TARGET } from '../phrases';
import type { MethodSpec } from '../spec';

export const auto = {
  position: 0,
  label: 'Automatic',
  sentence: 'Tries several methods on the train rows. It favours small answers, and intervals that cover evenly.',
  guarantee: `${ON_TARGET} It chooses only among methods that promise that.`,
  automatic: true,
  calibration: 'held-out',
} satisfies MethodSpec;
