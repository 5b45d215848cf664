import type { Task } from '#shared/analysis/schema';
import type { Figures } from '#shared/results/figures';
import type { Summary } from '#shared/results/summary';
import { type AuditRow, auditRows } from '#shared/wording/audit-rows';

type Value = string | number | null;
type Field = [name: string, value: (row: AuditRow) => Value | undefined];

/** Columns named as in summary.json. */
function fields(...names: (keyof Figures)[]): Field[] {
  return names.map((name) => [name, (row) => row[name] as Value | undefined]);
}

const COMMON: Field[] = [
  ['group', (row) => row.label],
  ['kind', (row) => row.kind],
  ...fields('verdict', 'calibrationRows', 'testRows', 'unbounded', 'covered', 'coverage'),
  ['ciLower', (row) => row.ci?.[0]],
  ['ciUpper', (row) => row.ci?.[1]],
  ...fields('pValue'),
  ['adjustedPValue', (row) => row.adjustedPValue],
  ...fields('moreTestRows'),
];

const BY_TASK: Record<Task, Field[]> = {
  regression: fields(
    'meanWidth',
    'medianWidth',
    'noModelWidth',
    'missedBelow',
    'missedAbove',
    'winkler',
    'mae',
    'noModelMae',
    'meanPredicted',
    'meanObserved',
  ),
  classification: fields('meanSetSize', 'medianSetSize', 'noModelSetSize', 'emptyShare', 'auc'),
  outliers: [
    ...fields('falseAlarms', 'falseAlarmRate', 'knownOutliers', 'caught', 'recall'),
    ['recallCiLower', (row) => row.recallCi?.[0]],
    ['recallCiUpper', (row) => row.recallCi?.[1]],
    ...fields('precision'),
  ],
};

const DECISIONS: Field[] = [
  ['shareBelow', (row) => row.decisions?.below],
  ['shareAcross', (row) => row.decisions?.across],
  ['shareAbove', (row) => row.decisions?.above],
  ['coverageBelow', (row) => row.decisions?.coverageBelow],
  ['coverageAbove', (row) => row.decisions?.coverageAbove],
];

const COST = { regression: 'meanWidth', classification: 'meanSetSize', outliers: 'recall' } as const;

function pooledFields(task: Task): Field[] {
  // With nothing balanced, the result is its own pooled result.
  return (['verdict', 'coverage', COST[task]] as const).map((name) => [
    `pooled${name[0].toUpperCase()}${name.slice(1)}`,
    (row) => (row.pooled ?? row)[name],
  ]);
}

/** groups.csv: the audit table at full precision. A withheld group keeps its line, with no figures. */
export function groupRecords(summary: Summary): { header: string[]; records: Value[][] } {
  const { task, decisionThreshold } = summary.analysis;
  const columns = [
    ...COMMON,
    ...BY_TASK[task],
    ...pooledFields(task),
    ...(decisionThreshold === undefined ? [] : DECISIONS),
  ];
  const shown = auditRows(summary).map((row) => columns.map(([, value]) => value(row) ?? null));
  const withheld = (summary.withheld ?? []).map(({ label, kind }) =>
    columns.map((_, index) => [label, kind, 'withheld'][index] ?? null),
  );
  return { header: columns.map(([name]) => name), records: [...shown, ...withheld] };
}
