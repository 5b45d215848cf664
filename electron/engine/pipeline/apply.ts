import type { Plots } from '#shared/results/plots';
import { newBatch } from '../audit/batch';
import { describingColumns } from '../data/bind';
import { flowOf } from '../data/flow';
import type { Table } from '../data/table';
import { driftOf } from '../diagnostics/drift';
import { seekHiddenGroups } from '../diagnostics/hidden-groups/confirm';
import { type Assessed, evaluate, type Evaluation } from '../methods/evaluate';
import { methodOf } from '../methods/methods';
import type { Calibration } from '../methods/predictor';
import { auditFindings, type Findings } from '../results/findings';
import { newRowFigures } from '../results/new-rows';
import { whoTheRowsAre, profileSettings } from '../results/profile';
import { newRowWarnings } from '../results/warnings/new-row-warnings';
import { resultWarnings } from '../results/warnings/result-warnings';
import { settingWarnings } from '../results/warnings/setting-warnings';
import type { Runtime } from '../runtime';
import { readInputs } from '../tasks/read-inputs';
import { taskOf } from '../tasks/tasks';

export interface Applied {
  findings: Findings;
  plots: Plots;
  evaluation: Evaluation;
}

/** Reads a new table and predicts for it. */
export async function assessNewTable(calibration: Calibration, table: Table, runtime: Runtime): Promise<Assessed> {
  const { analysis, predictor, features } = calibration;
  const batch = newBatch(table, calibration, taskOf(analysis).outcome);
  const asked = {
    task: analysis.task,
    predictor,
    inputs: readInputs(table, batch.rows, analysis, features),
    rows: batch.rows,
  };
  return { batch, predictions: await methodOf(analysis).predict(asked, runtime) };
}

/** Answers for a table from a frozen calibration, and audits the rows that have an outcome. Nothing is recalibrated. */
export async function applyCalibration(calibration: Calibration, table: Table, runtime: Runtime): Promise<Applied> {
  const { analysis, sample } = calibration;
  const evaluation = await evaluate(calibration, await assessNewTable(calibration, table, runtime), [], runtime);
  const { filtered, screening, grouping, audited, rows } = evaluation.batch;
  const hiddenGroups = seekHiddenGroups(evaluation, runtime);
  const newRows = newRowFigures(evaluation);
  const removed = filtered.removed.reduce((sum, count) => sum + count, 0);
  const figures = {
    ...auditFindings(evaluation, runtime),
    rows: {
      read: table.rows,
      filtered: removed,
      excluded: table.rows - removed - rows.filter((row) => filtered.kept[row]).length,
      train: 0,
      calibration: sample.scores.length,
      test: audited.length,
      new: table.rows,
    },
    flow: flowOf(filtered, screening, grouping, describingColumns(table, analysis)),
    profile: whoTheRowsAre(profileSettings(analysis, table, calibration.classes), evaluation),
    drift: driftOf(analysis, evaluation),
    newRows,
    hiddenGroups: await hiddenGroups(),
  };
  const warnings = [
    ...newRowWarnings(evaluation, newRows),
    ...resultWarnings(figures, evaluation),
    ...settingWarnings(analysis),
  ];
  return { findings: { ...figures, warnings }, plots: taskOf(analysis).plots(evaluation), evaluation };
}
