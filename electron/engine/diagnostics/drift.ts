import type { Analysis } from '#shared/analysis/schema';
import type { Drift, DriftTest } from '#shared/results/diagnostics';
import { DRIFT_SUBJECTS } from '#shared/wording/diagnostics';
import { comparedPlaces, type ReferenceDistribution } from '../audit/reference-distribution';
import { findColumn } from '../data/columns';
import { encode, type Encoding } from '../data/encoding';
import type { Table } from '../data/table';
import type { Assessed } from '../methods/evaluate';
import { methodOf } from '../methods/methods';
import type { Calibration } from '../methods/predictor';
import { type DriftSubject, driftTests, type Profile } from '../stats/distribution-shift';
import { allRows, gather, gatherInts, type Rows } from '../stats/rows';
import type { ScoreSettings } from '../tasks/task';
import { taskOf } from '../tasks/tasks';

/** With fewer rows on either side, only a gross change could be found. */
const LEAST_DRIFT_ROWS = 30;

function isComparable(table: Table, { name, type }: Encoding): boolean {
  const column = findColumn(table, name);
  return column !== undefined && !column.question && (type === 'category' || column.type === type);
}

/** The model's output and the scores of a batch's rows at some places, beside the calibration rows' own. */
function outputSubjects(
  settings: DriftSettings,
  { output, scores }: ReferenceDistribution,
  { batch, predictions }: Assessed,
  places: Rows,
): DriftSubject[] {
  const [task, method] = [taskOf(settings), methodOf(settings)];
  const subjects: DriftSubject[] = [];
  if (output && task.signal)
    subjects.push(
      subjectOf(
        DRIFT_SUBJECTS.output,
        'output',
        output,
        task.signal(method.comparableOutputs(predictions, places), settings),
      ),
    );
  // A score takes an outcome, unless it is all that the model says.
  const scored = task.signal ? comparedPlaces(batch.audited) : places;
  if (predictions.outputs && scored.length > 0) {
    const values = task.score(method.comparableOutputs(predictions, scored), gather(batch.y, scored), settings);
    const label = task.signal && DRIFT_SUBJECTS.errors;
    subjects.push({ ...subjectOf(DRIFT_SUBJECTS.score, 'score', scores, values), label });
  }
  return subjects;
}

function subjectOf(name: string, of: DriftTest['of'], profile: Profile, values: Float64Array): DriftSubject {
  return { name, of, profile, values, rows: allRows(values.length) };
}

export type DriftSettings = ScoreSettings & Pick<Analysis, 'surrogate'>;

/** Holds a batch against the calibration rows. Rows that are known to differ, as labelled outliers are, are left out. */
export function driftOf(
  settings: DriftSettings,
  {
    calibration: { reference, sample },
    batch,
    predictions,
  }: Assessed & { calibration: Pick<Calibration, 'reference' | 'sample'> },
): Drift[] {
  const { outcome, oddShare } = taskOf(settings);
  const { table, counted, y } = batch;
  const ordinary = outcome.isTestOnly ? counted.filter((place) => !outcome.isTestOnly?.(y[place])) : counted;
  if (!reference || ordinary.length === 0) return [];
  const places = comparedPlaces(ordinary);
  const rows = gatherInts(batch.rows, places);
  const subjects = [
    ...reference.columns
      .filter(({ encoding }) => isComparable(table, encoding))
      .map(({ encoding, profile }) => subjectOf(encoding.name, 'column', profile, encode(table, encoding, rows))),
    ...outputSubjects(settings, reference, { batch, predictions }, places),
  ];
  const scores = batch.audited.length < counted.length ? subjects.find(({ of }) => of === 'score') : undefined;
  const tests = driftTests(subjects, scores && oddShare?.(scores.values, sample.scores));
  const isBlind =
    Math.min(ordinary.length, sample.scores.length) < LEAST_DRIFT_ROWS && !tests.some(({ drifted }) => drifted);
  return [isBlind ? { rows: batch.source, tests: [], tooFewRows: true } : { rows: batch.source, tests }];
}
