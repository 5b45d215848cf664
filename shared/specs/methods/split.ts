import { formula, text } from '../../help/topic';
import { ON_TARGET } from '../phrases';
import type { MethodSpec } from '../spec';

export const split = {
  position: 1,
  label: 'Split conformal',
  sentence: 'Measures how wrong the model is on rows it never saw, and allows for that much.',
  guarantee: ON_TARGET,
  calibration: 'held-out',
  help: [text('Split conformal is the quickest:'), formula('score = |y − f(x)| / u(x)', 'interval = f(x) ± q · u(x)')],
} satisfies MethodSpec;
