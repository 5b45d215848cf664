import { needsFeatures } from '#shared/analysis/needs-fit';
import type { Analysis } from '#shared/analysis/schema';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import { type Cohort, rowCountsOf } from '../../data/cohort';
import { findColumn, labelAt } from '../../data/columns';
import { encode, learnEncoding } from '../../data/encoding';
import type { OutcomeSettings } from '../../data/outcome';
import type { Column } from '../../data/table';
import { determinationOf, leakageRows } from '../../diagnostics/leakage';
import { gather } from '../../stats/rows';
import type { InputSettings } from '../../tasks/read-inputs';
import { taskOf } from '../../tasks/tasks';

/** What the checks read, with the columns that another role keeps out of the features. */
export type DataSettings = InputSettings &
  Pick<Analysis, 'split' | 'bounds'> & { reserved: string[]; outcome: OutcomeSettings };

type Check = (cohort: Cohort, analysis: DataSettings) => CodedWarning[];

/** A feature that alone explains this share of the outcome is suspected of being derived from it. */
const LEAKING = 0.9;

const leakage: Check = ({ table, included, y }, analysis) => {
  const { target, task, features } = analysis;
  if (!target || !needsFeatures(analysis)) return [];
  const rows = leakageRows(included);
  const determination = determinationOf(gather(y, rows), taskOf({ task }).hasLabels);
  const leaks = (name: string): boolean =>
    determination(encode(table, learnEncoding(table, name, rows), rows)) >= LEAKING;
  return features.filter(leaks).map((feature) => ({ code: 'leakage', facts: { feature, target, features } }));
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
    .map(({ name }) => ({ code: 'repeated-id', facts: { column: name, split } }));
};

const idsLeftOut: Check = ({ table }, analysis) => {
  if (!needsFeatures(analysis)) return [];
  const used = new Set([...analysis.features, ...analysis.reserved].map((name) => findColumn(table, name)));
  const left = table.columns.filter((column) => (column.idLike || column.type === 'text') && !used.has(column));
  return left.length > 0 ? [{ code: 'ids-left-out', facts: { columns: left.map(({ name }) => name) } }] : [];
};

const excludedRows: Check = (cohort) => {
  const { read, filtered, excluded } = rowCountsOf(cohort);
  return excluded > 0 ? [{ code: 'excluded-rows', facts: { excluded, rows: read - filtered } }] : [];
};

/** What is wrong with the data for this analysis, known before anything is fitted. */
export function dataWarnings(analysis: DataSettings, { cohort }: { cohort: Cohort }): CodedWarning[] {
  const checks = [leakage, repeatedIds, taskOf(analysis).outcomeWarnings ?? (() => []), excludedRows, idsLeftOut];
  return checks.flatMap((check) => check(cohort, analysis));
}
