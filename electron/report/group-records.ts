import type { Analysis } from '#shared/analysis/schema';
import type { Cell } from '#shared/results/rows';
import type { Summary } from '#shared/results/summary';
import { type Field, fields, rangeFields } from '#shared/tasks/view';
import { viewOf } from '#shared/tasks/views';
import { auditRows } from '#shared/wording/audit-rows';
import { capitalised, costFigure } from '#shared/wording/terms';

const COMMON: Field[] = [
  ['group', (row) => row.label],
  ['kind', (row) => row.kind],
  ...fields('verdict', 'calibrationRows', 'testRows', 'unbounded', 'covered', 'coverage'),
  ...rangeFields('ci', (row) => row.ci),
  ...fields('pValue'),
  ['adjustedPValue', (row) => row.adjustedPValue],
  ...fields('moreTestRows'),
];

function pooledFields(analysis: Analysis): Field[] {
  const { name, value } = costFigure(analysis);
  // With nothing balanced, the result is its own pooled result.
  return [
    ['pooledVerdict', (row) => (row.pooled ?? row).verdict],
    ['pooledCoverage', (row) => (row.pooled ?? row).coverage],
    [`pooled${capitalised(name)}`, (row) => value(row.pooled ?? row)],
  ];
}

/** groups.csv: the audit table at full precision. A withheld group keeps its line, with no figures. */
export function groupRecords(summary: Summary): { header: string[]; records: Cell[][] } {
  const { groupFields, lastFields } = viewOf(summary);
  const columns = [
    ...COMMON,
    ...groupFields,
    ...pooledFields(summary.analysis),
    ...(lastFields?.(summary.analysis) ?? []),
  ];
  const shown = auditRows(summary).map((row) => columns.map(([, value]) => value(row) ?? null));
  const withheld = (summary.withheld ?? []).map(({ label, kind }) =>
    columns.map((_, index) => [label, kind, 'withheld'][index] ?? null),
  );
  return { header: columns.map(([name]) => name), records: [...shown, ...withheld] };
}
