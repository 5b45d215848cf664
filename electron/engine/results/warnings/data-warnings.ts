import { needsFeatures } from '#shared/analysis/needs-fit';
import type { Analysis } from '#shared/analysis/schema';
import { countOf, formatCount, formatList, formatName } from '#shared/format';
import type { Warning } from '#shared/results/summary';
import { type Cohort, rowCountsOf } from '../../data/cohort';
import { findColumn, labelAt } from '../../data/columns';
import { encode, learnEncoding } from '../../data/encoding';
import type { Column } from '../../data/table';
import { determinationOf, leakageRows } from '../../diagnostics/leakage';
import { gather } from '../../stats/rows';
import type { InputSettings } from '../../tasks/read-inputs';
import { taskOf, TASKS } from '../../tasks/tasks';

/** What the checks read, with the columns that another role keeps out of the features. */
export type DataSettings = InputSettings & Pick<Analysis, 'split' | 'bounds'> & { reserved: string[] };

type Check = (cohort: Cohort, analysis: DataSettings) => Warning[];

const LEAKING = 0.9;

const leakage: Check = ({ table, included, y }, analysis) => {
  const { target, task, features } = analysis;
  if (!target || !needsFeatures(analysis)) return [];
  const rows = leakageRows(included);
  const determination = determinationOf(gather(y, rows), TASKS[task].hasLabels);
  const leaks = (name: string): boolean =>
    determination(encode(table, learnEncoding(table, name, rows), rows)) >= LEAKING;
  return features.filter(leaks).map((name) => ({
    code: 'leakage',
    serious: true,
    message: `"${formatName(name)}" alone nearly reproduces "${formatName(target)}". If it is derived from the outcome, or is not known when a prediction is needed, these results are too good to be true.`,
    fixes: [
      {
        label: `Leave out ${formatName(name, 30)}`,
        settings: { features: features.filter((other) => other !== name) },
      },
    ],
  }));
};

const ID_ROWS = 50_000;
/** Longer values are free text, not ids. */
const LONGEST_ID = 40;

const repeatedIds: Check = ({ table, included }, { split }) => {
  if (split.unit) return [];
  const repeats = (column: Column): boolean => {
    const ids = Array.from(included.subarray(0, ID_ROWS), (row) => labelAt(column, row)).filter((id) => id !== null);
    return ids.every((id) => id.length <= LONGEST_ID) && new Set(ids).size < 0.99 * ids.length;
  };
  return table.columns
    .filter((column) => column.idLike && repeats(column))
    .map(({ name }) => ({
      code: 'repeated-id',
      serious: true,
      message: `"${formatName(name)}" looks like an id, and its values repeat. Rows of one person on both sides of the split make coverage look better than it will be for new people. If it names a person, make it the unit.`,
      fixes: [{ label: `Make ${formatName(name, 30)} the unit`, settings: { split: { ...split, unit: name } } }],
    }));
};

const idsLeftOut: Check = ({ table }, analysis) => {
  if (!needsFeatures(analysis)) return [];
  const used = new Set([...analysis.features, ...analysis.reserved].map((name) => findColumn(table, name)));
  const left = table.columns.filter((column) => (column.idLike || column.type === 'text') && !used.has(column));
  if (left.length === 0) return [];
  const names = formatList(
    left.map(({ name }) => `"${formatName(name, 30)}"`),
    5,
  );
  return [{ code: 'ids-left-out', message: `Taken for ids or free text, and so not used as features: ${names}.` }];
};

const excludedRows: Check = (cohort) => {
  const { read, filtered, excluded } = rowCountsOf(cohort);
  if (excluded === 0) return [];
  const message = `${formatCount(excluded)} of ${countOf(read - filtered, 'row')} lack a value that the analysis needs, and were excluded. The results may not hold for rows like them.`;
  return [{ code: 'excluded-rows', serious: excluded > 0.2 * (read - filtered), message }];
};

/** What is wrong with the data for this analysis, known before anything is fitted. */
export function dataWarnings(analysis: DataSettings, { cohort }: { cohort: Cohort }): Warning[] {
  const checks = [leakage, repeatedIds, taskOf(analysis).outcomeWarnings ?? (() => []), excludedRows, idsLeftOut];
  return checks.flatMap((check) => check(cohort, analysis));
}
