import { choosesPeriod } from '#shared/analysis/period';
import type { Analysis, Condition } from '#shared/analysis/schema';
import { requireNewColumns } from '#shared/missing-columns';
import { type CalibrationBasis, neededColumns } from '../calibration/basis';
import type { Cohort } from '../data/cohort';
import { findColumn, isMissing, useCategories, useColumn } from '../data/columns';
import { applyFilter, isAfterPeriod } from '../data/filter';
import type { Filtered } from '../data/flow';
import { assignGroups, type Grouping } from '../data/grouping';
import { type OutcomeReader, outcomeSettings } from '../data/outcome';
import { lackingOutputs, requiredOf, type Screening, screenRows } from '../data/screening';
import type { Table } from '../data/table';
import { drawUnits, isRepresentative, type Units } from '../data/units';
import { allRows, countByKey, gather, gatherInts, type Rows, rowsWhere } from '../stats/rows';
import { sharedFloats } from '../stats/shared-arrays';
import { type AuditGroup, auditGroups, everyoneOf } from './groups';

/** Rows to answer for: a run's test rows, or a new table. A place is an index into `rows`. */
export interface Batch {
  source: 'test' | 'new';
  table: Table;
  grouping: Grouping;
  /** The rows that results list. */
  listed: Rows;
  /** Those that can be answered. */
  rows: Rows;
  cells: Int32Array;
  /** NaN where there is no outcome. */
  y: Float64Array;
  /** The places that meet the filter, one for each unit. */
  counted: Rows;
  /** Those of `counted` that have an outcome. */
  audited: Rows;
  auditedInCell: Int32Array;
  everyone: AuditGroup;
  groups: AuditGroup[];
  /** All of the table's rows that have an outcome and belong to the cohort, and every row's outcome. */
  labelled: { rows: Rows; y: Float64Array };
  filtered: Filtered;
  screening: Screening;
  units?: Units;
  /** For a new table, its rows that have an outcome. */
  withOutcome?: number;
}

type Origin = Pick<Cohort, 'table' | 'grouping' | 'y' | 'units' | 'filtered' | 'screening' | 'classes'>;

function batchOf(origin: Origin, listed: Rows, rows: Rows, labelled: Rows, target = ''): Omit<Batch, 'source'> {
  const { table, grouping, units, filtered, screening, classes } = origin;
  const cells = gatherInts(grouping.cellOf, rows);
  const y = gather(origin.y, rows);
  const counted = rowsWhere(
    rows.length,
    (i) => filtered.kept[rows[i]] === 1 && (!units || isRepresentative(units, rows[i])),
  );
  const audited = y.includes(NaN) ? counted.filter((place) => !Number.isNaN(y[place])) : counted;
  const population = { index: grouping, audited, cells, y, classes: classes && { target, labels: classes } };
  return {
    ...{ table, grouping, listed, rows, cells, y, counted, audited, filtered, screening, units },
    auditedInCell: countByKey(cells, audited, grouping.cells.length),
    everyone: everyoneOf(population),
    groups: auditGroups(population),
    labelled: { rows: labelled, y: origin.y },
  };
}

export function testBatch({ target }: Pick<Analysis, 'target'>, { cohort }: { cohort: Cohort }): Batch {
  return { source: 'test', ...batchOf(cohort, cohort.parts.test, cohort.parts.test, cohort.included, target) };
}

/**
 * The conditions that a new table can be held to. A row whose outcome is still to come can't fail one on the target,
 * and no row fails one for coming after the period that was calibrated on.
 */
function filterNewRows(table: Table, { filter, target = '' }: Analysis): Filtered {
  const outcome = findColumn(table, target);
  const conditions = filter.filter(({ column }) => findColumn(table, column));
  const exemption = (condition: Condition): ((row: number) => boolean) => {
    if (outcome && findColumn(table, condition.column) === outcome) return (row) => isMissing(outcome, row);
    return choosesPeriod(condition) ? isAfterPeriod(table, condition) : () => false;
  };
  return { conditions, ...applyFilter(table, conditions, exemption) };
}

/** Every row of a new table, its columns matched by name. It is audited where it has outcomes. */
export function newBatch(table: Table, calibration: CalibrationBasis, reader: OutcomeReader): Batch {
  const { analysis, classes } = calibration;
  const { target, split, seed } = analysis;
  requireNewColumns(table, analysis, neededColumns(calibration));
  for (const name of neededColumns(calibration)) useColumn(table, name, 'newData');
  const everyRow = new Uint8Array(table.rows).fill(1);
  const screening = screenRows(everyRow, lackingOutputs(table, requiredOf(analysis)));
  const rows = rowsWhere(table.rows, (row) => screening.reasonOf[row] < 0);
  const filtered = filterNewRows(table, analysis);
  const hasTarget = target !== undefined && findColumn(table, target) !== undefined;
  const y = hasTarget
    ? reader.read(table, outcomeSettings(analysis, reader), classes)
    : sharedFloats(table.rows).fill(NaN);

  const inCohort = rows.filter((row) => filtered.kept[row] === 1);
  const hasOutcome = (row: number): boolean => !Number.isNaN(y[row]);
  const ids = split.unit && findColumn(table, split.unit) && useCategories(table, split.unit, 'split.unit');
  const preferred = (row: number): boolean => reader.isTestOnly?.(y[row]) ?? hasOutcome(row);
  const units = ids ? drawUnits(ids, inCohort, seed, preferred) : undefined;
  const grouping = assignGroups(table, analysis.groups, everyRow, calibration.groups);
  const origin = { table, grouping, y, units, filtered, screening, classes };
  const batch = batchOf(origin, allRows(table.rows), rows, inCohort.filter(hasOutcome), target);
  return { source: 'new', ...batch, withOutcome: rowsWhere(table.rows, hasOutcome).length };
}
