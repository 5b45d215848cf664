import { requiredColumns, reservedColumns, uColumnNames } from '#shared/analysis/roles';
import { referenceOf } from '../audit/reference-distribution';
import type { Sample } from '../calibration/balancing';
import { type Baseline, neededColumns } from '../calibration/basis';
import { type BoundAnalysis, describingColumns } from '../data/bind';
import { type Cohort, learningRows } from '../data/cohort';
import { findColumn } from '../data/columns';
import type { Encoding } from '../data/encoding';
import type { Column, NumberColumn, Table } from '../data/table';
import type { RowRoles } from '../methods/method';
import type { Calibration } from '../methods/predictor';
import { fencesOf } from '../stats/fences';
import { gather, gatherInts } from '../stats/rows';
import type { ScoreSettings } from '../tasks/task';
import { taskOf } from '../tasks/tasks';
import type { Fit } from './fit';
import { pick } from './stage';

/** What calibrating reads: the score's settings, and the names of some columns. */
export interface CalibrationSettings extends ScoreSettings {
  /** Those that describe a row, and are watched for drift. */
  described: string[];
  /** Those whose numbers are checked against what was seen. */
  fenced: string[];
  /** All that a new table may be read for. */
  read: string[];
}

export function calibrationSettings(analysis: BoundAnalysis, table: Table, features: Encoding[]): CalibrationSettings {
  const { target = '', filter } = analysis;
  const described = describingColumns(table, analysis).map(({ name }) => name);
  const optional = [...reservedColumns({ ...analysis, challengers: undefined }), ...filter.map(({ column }) => column)];
  return {
    ...pick(analysis, 'task', 'model', 'method', 'transform', 'seed'),
    described,
    fenced: [
      ...described,
      ...requiredColumns(analysis),
      ...uColumnNames(analysis),
      ...(taskOf(analysis).hasLabels ? [] : [target]),
    ],
    read: [...neededColumns({ analysis, features }), ...optional, ...described],
  };
}

function baselineOf(
  settings: ScoreSettings,
  cohort: Cohort,
  { fitted, scored }: RowRoles,
  sample: Sample,
): Baseline | undefined {
  const { y, grouping, classes = [], included } = cohort;
  // The file's own answers have no calibration rows, so their baseline is taken from the rows that audit them.
  const rows = scored.length > 0 ? scored : included;
  const trainY = gather(y, fitted.length > 0 && scored.length > 0 ? fitted : rows);
  const own = taskOf(settings).baseline?.(trainY, gather(y, rows), classes.length, settings);
  const placed = scored.length > 0 ? sample : { cells: gatherInts(grouping.cellOf, rows) };
  return own && { guess: own.guess, sample: { ...placed, scores: own.scores } };
}

/** Scores the calibration rows, and records all else that a new table will need. It reads neither α nor the balance. */
export function calibrate(
  settings: CalibrationSettings,
  { cohort, fitted }: { cohort: Cohort; fitted: Fit },
): Omit<Calibration, 'analysis'> {
  const { table, grouping, classes, included, y } = cohort;
  const { predictor, heldOut, folds, features, roles } = fitted;
  const { scored } = roles;
  const task = taskOf(settings);
  const scores = task.score(heldOut, gather(y, scored), settings);
  const isLabelled = classes !== undefined || task.outcome.strata !== undefined;
  const sample = {
    scores,
    cells: gatherInts(grouping.cellOf, scored),
    folds,
    classes: isLabelled ? gatherInts(y, scored) : undefined,
  };
  const named = (names: string[]): Column[] => [
    ...new Set(names.flatMap((name) => (name && findColumn(table, name)) || [])),
  ];
  const output = task.signal?.(heldOut, settings);
  const numeric = named(settings.fenced).filter((column): column is NumberColumn => column.type === 'number');
  return {
    columns: named(settings.read).map(({ name, type }) => ({ name, type })),
    features,
    classes,
    groups: { columns: grouping.columns, cells: grouping.cells },
    predictor,
    sample,
    baseline: baselineOf(settings, cohort, roles, sample),
    fences: fencesOf(numeric, scored.length > 0 ? learningRows(cohort) : included),
    reference:
      scored.length > 0
        ? referenceOf(table, named(settings.described), included, scored, { output, scores })
        : undefined,
  };
}
