import type { MethodSpec } from '../spec';

export const asGiven = {
  position: 9,
  label: 'Audit as given',
  sentence: "Checks the file's own intervals and changes nothing in them.",
  guarantee: 'None: the audit only measures.',
  ends: true,
  conflicts: [
    {
      keys: ['method', 'model'],
      applies: ({ model }) => model.fitted,
      message: 'as-given audits the file’s own intervals, so it needs a supplied model.',
      remedy: 'Choose a supplied model and name its "lower" and "upper" columns.',
    },
  ],
  voids: ({ task }) => ({
    code: 'as-given',
    reason: `the file's own ${task.asGiven ?? 'outputs'} were audited as they are, and nothing was calibrated`,
  }),
} satisfies MethodSpec;
