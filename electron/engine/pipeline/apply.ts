import type { Plots } from '#shared/results/plots';
import type { Runtime } from '../runtime';
import type { Table } from '../data/table';
import { newBatch } from '../audit/batch';
import type { Calibration } from './calibrate';
import { driftOfBatch } from '../diagnostics/without-u';
import { evaluate, type Assessed, type Evaluation } from '../methods/evaluate';
import { auditFindings, type Findings } from '../results/findings';
import { flowOf } from '../data/flow';
import { newRowFigures } from '../results/new-rows';
import { outputsOf } from '../methods/predict';
import { plotsOf } from '../audit/along';
import { newRowWarnings } from '../results/warnings/new-row-warnings';
import { resultWarnings } from '../results/warnings/result-warnings';
import { settingWarnings } from '../results/warnings/setting-warnings';
import { describingColumns } from '../diagnostics/drift';
import { seekHiddenGroups } from '../diagnostics/hidden-groups/confirm';

export interface Applied {
  findings: Findings;
  plots: Plots;
  evaluation: Evaluation;
}

/** Reads a new table and predicts for it. */
export async function assessNewTable(
  calibration: Calibration,
  table: Table,
  runtime: Runtime,
): Promise<Omit<Assessed, 'calibration'>> {
  const [batch, inputs] = newBatch(table, calibration);
  return { batch, inputs, outputs: await outputsOf(calibration.predictor, inputs, batch.rows, runtime) };
}

/** Answers for a table from a frozen calibration, and audits the rows that have an outcome. Nothing is recalibrated. */
export async function applyCalibration(calibration: Calibration, table: Table, runtime: Runtime): Promise<Applied> {
  const { analysis, sample } = calibration;
  const evaluation = await evaluate({ calibration, ...(await assessNewTable(calibration, table, runtime)) }, runtime);
  const { filtered, screening, grouping, audited, rows } = evaluation.batch;
  const hiddenGroups = seekHiddenGroups(evaluation, runtime);
  const newRows = newRowFigures(evaluation);
  const removed = filtered.removed.reduce((sum, count) => sum + count, 0);
  const figures = {
    ...auditFindings(evaluation),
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
    drift: driftOfBatch(evaluation),
    newRows,
    hiddenGroups: await hiddenGroups(),
  };
  const warnings = [
    ...newRowWarnings(evaluation, newRows),
    ...resultWarnings(figures, evaluation),
    ...settingWarnings(analysis),
  ];
  // A frozen calibration has no settings left to change.
  const findings = { ...figures, warnings: warnings.map((warning) => ({ ...warning, fixes: undefined })) };
  return { findings, plots: plotsOf(evaluation), evaluation };
}
