import type { ModelSpec } from '../spec';

export const auto = {
  position: 0,
  label: 'Automatic',
  sentence: 'Keeps the best of several models on the train rows. For outliers, it follows a fixed rule.',
  guarantee: 'Only train rows take part in the choice, so the guarantee is unchanged.',
  automatic: true,
  fitted: true,
} satisfies ModelSpec;
