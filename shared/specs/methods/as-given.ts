import type { MethodSpec } from '../spec';

export const asGiven = {
  position: 9,
  label: 'Audit as given',
  sentence: "Checks what the file's own model gave, and changes nothing in it.",
  guarantee: 'None: the audit only measures.',
  ends: true,
  conflicts: [
    {
      keys: ['method', 'model'],
      applies: ({ model }) => model.fitted,
      message: 'as-given audits what the file itself holds, so it needs a supplied model.',
      remedy: 'Choose a supplied model and name its columns, or choose the split method.',
    },
  ],
  voids: ({ task }) => ({
    code: 'as-given',
    reason: `the file's own ${task.asGiven ?? 'outputs'} were audited as they are, and nothing was calibrated`,
  }),
} satisfies MethodSpec;
