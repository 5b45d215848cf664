import type { ModelSpec } from '../spec';

export const auto = {
  position: 0,
  label: 'Automatic',
  sentence: 'Tries several models on the train rows and keeps what works best.',
  guarantee: 'Only train rows take part in the choice, so the guarantee is unchanged.',
  automatic: true,
  fitted: true,
} satisfies ModelSpec;
