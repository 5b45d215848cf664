import { isAutomatic, isPlus, needsFit } from '#shared/analysis/needs-fit';
import type { Analysis } from '#shared/analysis/schema';
import { countOf } from '#shared/format';
import { refuse } from '#shared/problem';
import type { RowCounts } from '#shared/results/summary';
import { useCategories } from './columns';
import { applyFilter } from './filter';
import { assignGroups, type Grouping } from './grouping';
import { placesByKey, rowsWhere, type Rows } from '../stats/rows';
import { PARTS, splitRows, TEST, type Part } from './split';
import type { Table } from './table';
import { drawUnits, isDelegate, type Units } from './units';
import type { Filtered } from './flow';
import { checkOutlierValue, classesOf, readOutcomes } from '../tasks/classification/outcome';
import { namedNeed, outputNeeds, screenRows, type Screening } from './screening';

/** Which rows do what. */
export interface Cohort {
  table: Table;
  filtered: Filtered;
  screening: Screening;
  grouping: Grouping;
  y: Float64Array;
  classes?: string[];
  units?: Units;
  /** Neither filtered out nor excluded. */
  included: Rows;
  parts: Record<Part, Rows>;
  partOf: Int8Array;
}

function refuseEmpty({ file, rows }: Table, { removed }: Filtered, { reasons, reasonOf }: Screening): never {
  const filtered = removed.reduce((sum, count) => sum + count, 0);
  const reason = reasons[reasonOf.find((found) => found >= 0) ?? -1];
  return refuse({
    code: 'no-rows',
    key: reason ? 'target' : 'filter',
    file,
    message: `None of the ${countOf(rows, 'row')} can be used. ${reason ? `${reason}.` : `The filter removes ${filtered}.`}`,
    remedy: reason ? 'Choose columns that have values.' : 'Widen the filter, and check its spelling.',
  });
}

export function buildCohort(table: Table, analysis: Analysis): Cohort {
  const { task, target, split, seed, filter: conditions } = analysis;
  const filtered = { conditions, ...applyFilter(table, conditions) };
  const { kept } = filtered;
  const screening = screenRows(kept, [
    ...namedNeed(table, target, 'target', 'the target'),
    ...outputNeeds(table, analysis),
    ...namedNeed(table, split.kind === 'random' ? undefined : split.column, 'split.column', 'the split'),
    ...namedNeed(table, split.unit, 'split.unit', 'the unit'),
  ]);
  const included = rowsWhere(table.rows, (row) => kept[row] === 1 && screening.reasonOf[row] < 0);
  if (included.length === 0) refuseEmpty(table, filtered, screening);

  if (task === 'outliers') checkOutlierValue(table, analysis);
  const labels = task === 'outliers' ? readOutcomes(table, analysis) : undefined;
  const grouping = assignGroups(table, analysis.groups, kept);

  const isKnownOutlier = (row: number): boolean => labels?.[row] === 1;
  const ids = split.unit === undefined ? undefined : useCategories(table, split.unit, 'split.unit');
  const units = ids && drawUnits(ids, included, seed, isKnownOutlier);
  // Known outliers only ever go to test, and take the rest of their unit with them.
  const isSplit = (row: number): boolean => !isKnownOutlier(units ? units.delegates[units.codes[row]] : row);
  const rows = task === 'outliers' ? included.filter(isSplit) : included;
  const partOf = splitRows({ table, split, rows, grouping, units, seed });
  if (rows !== included) for (const row of included) if (partOf[row] < 0) partOf[row] = TEST;
  const [train, calibration, test] = placesByKey(partOf, PARTS.length);
  const classes = task === 'classification' ? classesOf(table, analysis, kept, partOf) : undefined;
  const y = labels ?? readOutcomes(table, analysis, classes);
  return {
    table,
    filtered,
    screening,
    grouping,
    y,
    classes,
    units,
    included,
    partOf,
    parts: { train, calibration, test },
  };
}

/** The rows that count: one for each unit, if there are units. */
export function countedRows({ units }: Pick<Cohort, 'units'>, rows: Rows): Rows {
  return units ? rows.filter((row) => isDelegate(units, row)) : rows;
}

/** The rows that are fitted on, and those whose scores set thresholds. */
export interface Duties {
  fitted: Rows;
  scored: Rows;
}

/** `analysis` is as the user gave it: rows that made an automatic choice may not be scored. */
export function dutiesOf(cohort: Cohort, analysis: Analysis): Duties {
  const { parts, partOf } = cohort;
  if (analysis.method.kind === 'as-given') return { fitted: parts.train, scored: new Int32Array(0) };
  if (!isPlus(analysis) || analysis.surrogate)
    return { fitted: parts.train, scored: countedRows(cohort, parts.calibration) };
  const fitted = rowsWhere(partOf.length, (row) => partOf[row] >= 0 && partOf[row] !== TEST);
  return { fitted, scored: countedRows(cohort, isAutomatic(analysis) ? parts.calibration : fitted) };
}

export function requireRows(cohort: Cohort, { fitted, scored }: Duties, analysis: Analysis): void {
  const trained = isAutomatic(analysis) ? cohort.parts.train : fitted;
  const lacking =
    (needsFit(analysis) && trained.length < 2 && `${countOf(trained.length, 'train row')}, too few to fit on`) ||
    (analysis.method.kind !== 'as-given' && scored.length === 0 && 'no calibration rows, so no threshold can be set');
  if (!lacking) return;
  refuse({
    code: 'too-few-rows',
    key: 'split',
    file: cohort.table.file,
    message: `The split leaves ${lacking}.`,
    remedy:
      analysis.split.kind === 'column'
        ? 'Mark more rows so in the split column, or choose a random split.'
        : 'Raise that share of the split, or use more rows.',
  });
}

export function rowCountsOf({ table, filtered, included, parts }: Cohort): RowCounts {
  const removed = filtered.removed.reduce((sum, count) => sum + count, 0);
  return {
    read: table.rows,
    filtered: removed,
    excluded: table.rows - removed - included.length,
    train: parts.train.length,
    calibration: parts.calibration.length,
    test: parts.test.length,
    new: 0,
  };
}
