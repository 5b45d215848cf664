import type { Analysis } from '#shared/analysis/schema';
import { refuse } from '#shared/problem';
import type { RowCounts } from '#shared/results/summary';
import { placesByKey, type Rows, rowsWhere } from '../stats/rows';
import { useCategories } from './columns';
import { applyFilter } from './filter';
import type { Filtered } from './flow';
import type { Grouping } from './grouping';
import type { OutcomeReader, OutcomeSettings } from './outcome';
import { lackingOutputs, lackingValue, type RequiredColumns, type Screening, screenRows } from './screening';
import { type Part, PARTS, splitRows, type Strata, TEST } from './split';
import type { Table } from './table';
import { drawUnits, isRepresentative, type Units } from './units';

/** The rows that an analysis can use. */
export interface Eligible {
  table: Table;
  filtered: Filtered;
  screening: Screening;
  /** Neither filtered out nor excluded. */
  included: Rows;
}

/** Those rows' outcomes, and which of them train, calibrate and test. */
export interface Partition extends Eligible {
  y: Float64Array;
  classes?: string[];
  units?: Units;
  parts: Record<Part, Rows>;
  /** Each row's index in `PARTS`, or −1 if it is not included. */
  partOf: Int8Array;
}

/** A partition, and each row's cell. */
export interface Cohort extends Partition {
  grouping: Grouping;
}

function refuseEmpty({ file, rows }: Table, { removed }: Filtered, { reasons, reasonOf }: Screening): never {
  const filtered = removed.reduce((sum, count) => sum + count, 0);
  const reason = reasons[reasonOf.find((found) => found >= 0) ?? -1];
  return reason
    ? refuse('no-rows/excluded', { rows, reason }, { key: 'target', file })
    : refuse('no-rows/filtered', { rows, filtered }, { key: 'filter', file });
}

/** Applies the filter, and leaves out the rows that lack a value that the analysis needs. */
export function eligibleRows(
  settings: Pick<Analysis, 'filter' | 'split'> & { outcome: OutcomeSettings; required: RequiredColumns },
  { table, reader }: { table: Table; reader: OutcomeReader },
): Eligible {
  const { outcome, required, split, filter: conditions } = settings;
  const filtered = { conditions, ...applyFilter(table, conditions) };
  const { kept } = filtered;
  const screening = screenRows(kept, [
    ...lackingValue(table, outcome.target, 'target'),
    ...(reader.exclusions?.(table, outcome) ?? []),
    ...lackingOutputs(table, required),
    ...lackingValue(table, split.kind === 'random' ? undefined : split.column, 'split.column'),
    ...lackingValue(table, split.unit, 'split.unit'),
  ]);
  const included = rowsWhere(table.rows, (row) => kept[row] === 1 && screening.reasonOf[row] < 0);
  if (included.length === 0) refuseEmpty(table, filtered, screening);
  return { table, filtered, screening, included };
}

/** What a random split is drawn within: each cell, or each outcome in each cell. */
function strataOf({ cellOf, cells }: Grouping, y: Float64Array | undefined, outcomes = 1): Strata {
  const stratumOf = y && outcomes > 1 ? cellOf.map((cell, row) => cell * outcomes + y[row]) : cellOf;
  return { stratumOf, count: cells.length * outcomes };
}

/** Splits the eligible rows into the parts. Only a random split is given the `grouping`, as no other depends on it. */
export function partitionRows(
  { outcome, split, seed }: Pick<Analysis, 'split' | 'seed'> & { outcome: OutcomeSettings },
  { eligible, reader, grouping }: { eligible: Eligible; reader: OutcomeReader; grouping?: Grouping },
): Partition {
  const { table, included, filtered } = eligible;
  // Classes are only known once the rows are split, so their codes are read after it.
  const known = reader.classes ? undefined : reader.read(table, outcome);
  if (known) reader.check?.(eligible, known, outcome);
  const isTestOnly = (row: number): boolean => reader.isTestOnly?.(known?.[row] ?? NaN) ?? false;
  const ids = split.unit === undefined ? undefined : useCategories(table, split.unit, 'split.unit');
  const units = ids && drawUnits(ids, included, seed, isTestOnly);
  // A row that can only be a test row takes the rest of its unit with it.
  const isSplit = (row: number): boolean => !isTestOnly(units ? units.representatives[units.codes[row]] : row);
  const rows = reader.isTestOnly ? included.filter(isSplit) : included;
  const partOf = splitRows({
    table,
    split,
    rows,
    strata: grouping && strataOf(grouping, known, reader.strata),
    units,
    seed,
  });
  if (rows !== included) for (const row of included) if (partOf[row] < 0) partOf[row] = TEST;
  const [train, calibration, test] = placesByKey(partOf, PARTS.length);
  const classes = reader.classes?.(table, outcome, filtered.kept, partOf);
  const y = known ?? reader.read(table, outcome, classes);
  return { ...eligible, y, classes, units, partOf, parts: { train, calibration, test } };
}

/** The train and calibration rows together. */
export function learningRows({ partOf }: Partition): Rows {
  return rowsWhere(partOf.length, (row) => partOf[row] >= 0 && partOf[row] !== TEST);
}

/** The rows that count: one for each unit, if there are units. */
export function countedRows({ units }: Pick<Partition, 'units'>, rows: Rows): Rows {
  return units ? rows.filter((row) => isRepresentative(units, row)) : rows;
}

export function rowCountsOf({ table, filtered, included, parts }: Partition): RowCounts {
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
