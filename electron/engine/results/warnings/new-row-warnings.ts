import { choosesPeriod } from '#shared/analysis/period';
import type { NewRowFigures } from '#shared/results/summary';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import { findColumn } from '../../data/columns';
import type { Evaluation } from '../../methods/evaluate';

/** Where a new table departs from the one that was calibrated. */
export function newRowWarnings(
  evaluation: Evaluation,
  { unanswered, unbounded, farOutside }: NewRowFigures,
): CodedWarning[] {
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
  const warnings: (CodedWarning | false)[] = [
    outside > 0 && { code: 'outside-cohort', facts: { rows: outside } },
    unchecked.length > 0 && { code: 'filter-unchecked', facts: { columns: unchecked } },
    farOutside !== undefined && { code: 'far-outside', facts: { columns: farOutside.columns } },
    periods.length > 0 && { code: 'filter-period', facts: { columns: periods } },
    unanswered > 0 && { code: 'unanswered-rows', facts: { rows: unanswered } },
    unbounded > 0 && { code: 'unbounded-rows', facts: { rows: unbounded } },
    unseen.length > 0 && { code: 'unseen-levels', facts: { columns: [...new Set(unseen)] } },
  ];
  return warnings.filter((warning) => warning !== false);
}
