import { choosesPeriod } from '#shared/analysis/period';
import { refuse } from '#shared/problem';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import { transformable } from '../data/checked-numbers';
import { outcomeSettings } from '../data/outcome';
import { PARTS } from '../data/split';
import type { Evaluation } from '../methods/evaluate';
import { methodOf } from '../methods/methods';
import type { Calibration } from '../methods/predictor';
import { calibrate, calibrationSettings } from './calibrate';
import { pick } from './stage';
import { sizeWarnings } from '../results/warnings/size-warnings';
import { leastRows } from '../stats/rank';
import { gatherInts, type Rows } from '../stats/rows';
import { taskOf } from '../tasks/tasks';
import { timelineOf } from '../monitoring/monitor';

export interface Recalibrated {
  calibration: Calibration;
  /** The table's rows that set the new thresholds. */
  rows: Rows;
  warnings: CodedWarning[];
}

/** The same model, with thresholds set on the audited rows of a monitored table, from one period on. */
export function recalibrate({ calibration, batch, predictions }: Evaluation, from: string): Recalibrated {
  const { predictor, features, classes } = calibration;
  // A filter that only ended the old rows' period would leave every new calibration row outside it.
  const analysis = {
    ...calibration.analysis,
    filter: calibration.analysis.filter.filter((each) => !choosesPeriod(each)),
  };
  const [task, method] = [taskOf(analysis), methodOf(analysis)];
  if (!method.calibrates) refuse('cannot-recalibrate/as-given', {});
  if (calibration.sample.folds) refuse('cannot-recalibrate/refits', {});
  const { table, grouping, y } = batch;
  const timeline = analysis.monitor && timelineOf(batch, analysis.monitor);
  const first = timeline?.periods.indexOf(from) ?? -1;
  if (!timeline || first < 0) refuse('cannot-recalibrate/no-rows', { from });
  const places = batch.audited.filter(
    (place) => timeline.periodAt(place) >= first && !task.outcome.isTestOnly?.(y[place]),
  );
  const least = leastRows(analysis.alpha, analysis.calibrationConfidence);
  if (places.length < least) refuse('cannot-recalibrate/too-few', { rows: places.length, least });
  const { target = '', transform } = analysis;
  if (classes && places.some((place) => y[place] >= classes.length))
    refuse('cannot-recalibrate/new-class', {}, { column: target });
  const rows = gatherInts(batch.rows, places);
  if (transform !== 'none') transformable(table, rows, target, 'transform', transform);

  const none = new Int32Array(0);
  const partOf = new Int8Array(table.rows).fill(-1);
  for (const row of rows) partOf[row] = PARTS.indexOf('calibration');
  const parts = { train: none, calibration: rows, test: none };
  const { filtered, screening } = batch;
  const cohort = { table, grouping, filtered, screening, classes, parts, partOf, included: rows, y: batch.labelled.y };
  const heldOut = method.comparableOutputs(predictions, places);
  const fitted = { predictor, heldOut, features, roles: { fitted: none, scored: rows }, test: predictions };
  const made = calibrate(calibrationSettings(analysis, table, features), { cohort, fitted });
  const outcome = outcomeSettings(analysis, task.outcome);
  return {
    // The model is the old one, and so is what it can be trusted to have seen.
    calibration: { ...calibration, ...pick(made, 'groups', 'sample', 'baseline', 'reference'), analysis },
    rows,
    warnings: [
      ...sizeWarnings(made.sample, grouping, classes ?? [], analysis),
      ...(task.outcomeWarnings?.(cohort, { ...analysis, outcome }) ?? []),
    ],
  };
}
