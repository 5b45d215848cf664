import { choosesPeriod } from '#shared/analysis/period';
import { countOf, formatList, formatName } from '#shared/format';
import type { NewRowFigures, Warning } from '#shared/results/summary';
import { findColumn } from '../../data/columns';
import type { Evaluation } from '../../methods/evaluate';

const quoted = (names: string[]): string =>
  formatList(
    names.map((name) => `"${formatName(name, 30)}"`),
    5,
  );

/** Where a new table departs from the one that was calibrated. */
export function newRowWarnings(
  evaluation: Evaluation,
  { unanswered, unbounded, farOutside }: NewRowFigures,
): Warning[] {
  const { calibration, batch, inputs } = evaluation;
  const { analysis, features, groups } = calibration;
  const outside = batch.filtered.removed.reduce((sum, count) => sum + count, 0);
  const periods = batch.filtered.conditions.filter(choosesPeriod).map(({ column }) => column);
  const unchecked = analysis.filter
    .filter((condition) => !choosesPeriod(condition))
    .map(({ column }) => column)
    .filter((name) => !findColumn(batch.table, name) && name !== analysis.target);
  const unseen = [
    ...features.filter(({ levels }, j) => levels && inputs.features.columns[j].includes(levels.length)),
    ...groups.columns.filter(({ levels }, c) => batch.grouping.columns[c].levels.length > levels.length),
  ].map(({ name }) => name);
  const warnings: (Warning | false)[] = [
    outside > 0 && {
      code: 'outside-cohort',
      serious: true,
      message: `${countOf(outside, 'new row does', 'new rows do')} not meet the filter that defined the cohort. Such rows are answered with a note, have no guarantee, and are not audited.`,
    },
    unchecked.length > 0 && {
      code: 'filter-unchecked',
      message: `The cohort was filtered on ${quoted(unchecked)}, which the new file lacks. The guarantee is only for rows that meet that filter.`,
    },
    farOutside !== undefined && {
      code: 'far-outside',
      message: `Some new rows hold values of ${quoted(farOutside.columns)} far outside anything that the calibration saw. They carry a note, and the guarantee is not for rows like them.`,
    },
    periods.length > 0 && {
      code: 'filter-period',
      message: `The filter on ${quoted(periods)} is taken to have chosen the period to calibrate on, so rows from after that period are not held to it.`,
    },
    unanswered > 0 && {
      code: 'unanswered-rows',
      message: `${countOf(unanswered, 'new row lacks', 'new rows lack')} a supplied value, and got no answer.`,
    },
    unbounded > 0 && {
      code: 'unbounded-rows',
      message: `${countOf(unbounded, 'new row has', 'new rows have')} no finite threshold, for want of calibration rows in the same group.`,
    },
    unseen.length > 0 && {
      code: 'unseen-levels',
      message: `The new rows hold values of ${quoted([...new Set(unseen)])} that the calibration never saw. Those rows carry a note.`,
    },
  ];
  return warnings.filter((warning) => warning !== false);
}
