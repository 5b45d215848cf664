import type { TaskView } from '#shared/tasks/view';

/** comparisons.csv: every paired test, at full precision. */
export const COMPARISONS_FILE: NonNullable<TaskView['files']>[string] = {
  header: [
    ...['challenger', 'group', 'metric', 'modelValue', 'challengerValue', 'difference', 'ciLower', 'ciUpper'],
    ...['pValue', 'adjustedPValue', 'verdict'],
  ],
  records: ({ summary: { comparisons = [] } }) =>
    comparisons.map((each) => [
      ...[each.challenger, each.label, each.metric, each.modelValue, each.challengerValue, each.difference],
      ...(each.ci ?? [null, null]),
      ...[each.pValue, each.adjustedPValue, each.verdict],
    ]),
};
