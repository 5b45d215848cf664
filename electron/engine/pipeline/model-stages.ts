import { isAutomatic } from '#shared/analysis/needs-fit';
import { reservedColumns } from '#shared/analysis/roles';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import { testBatch } from '../audit/batch';
import type { BoundAnalysis } from '../data/bind';
import { type Cohort, type Eligible, type Partition, partitionRows } from '../data/cohort';
import type { Grouping } from '../data/grouping';
import { outcomeSettings } from '../data/outcome';
import type { Assessed } from '../methods/evaluate';
import { fitSettingsOf } from '../methods/methods';
import type { Calibration } from '../methods/predictor';
import { dataWarnings } from '../results/warnings/data-warnings';
import type { Runtime } from '../runtime';
import type { Selection } from '../selection/candidate';
import { INPUT_KEYS } from '../tasks/read-inputs';
import { taskOf } from '../tasks/tasks';
import { calibrate, type CalibrationSettings, calibrationSettings } from './calibrate';
import { choose, type Fit, fit, requireRows } from './fit';
import { pick, stage } from './stage';

/** The rows that the model and its challengers share. */
export interface SharedRows {
  eligible: Eligible;
  grouping: Grouping;
}

export interface Split {
  partition: Partition;
  cohort: Cohort;
}

/** One model, fitted and scored. No threshold is set yet. */
export interface ScoredModel {
  /** With every automatic choice filled in. */
  analysis: BoundAnalysis;
  selection?: Selection;
  fitted: Fit;
  settings: CalibrationSettings;
  scored: Omit<Calibration, 'analysis'>;
  tested: Assessed;
}

/** The stages that each model has to itself. Each is kept while its settings stand. */
export interface ModelStages {
  /** The split reads no model, so all get the same rows. Only the order of the classes is a model's own. */
  split(analysis: BoundAnalysis, rows: SharedRows, runtime: Runtime): Promise<Split>;
  checkData(cohort: Cohort, analysis: BoundAnalysis, runtime: Runtime): Promise<CodedWarning[]>;
  score(asked: BoundAnalysis, split: Split, runtime: Runtime): Promise<ScoredModel>;
}

export function createModelStages(): ModelStages {
  const stages = {
    partition: stage(partitionRows),
    cohort: stage((_: null, { partition, grouping }: { partition: Partition; grouping: Grouping }) => ({
      ...partition,
      grouping,
    })),
    dataWarnings: stage(dataWarnings),
    choice: stage(choose),
    fit: stage(fit),
    calibration: stage(calibrate),
    testBatch: stage(testBatch),
  };
  return {
    async split(analysis, { eligible, grouping }, runtime) {
      const { split, seed } = analysis;
      const reader = taskOf(analysis).outcome;
      const partition = await stages.partition(
        { outcome: outcomeSettings(analysis, reader), split, seed },
        { eligible, reader, grouping: split.kind === 'random' ? grouping : undefined },
        runtime,
      );
      return { partition, cohort: await stages.cohort(null, { partition, grouping }, runtime) };
    },

    checkData: (cohort, analysis, runtime) =>
      stages.dataWarnings(
        {
          ...pick(analysis, ...INPUT_KEYS, 'split', 'bounds'),
          reserved: reservedColumns(analysis),
          outcome: outcomeSettings(analysis, taskOf(analysis).outcome),
        },
        { cohort },
        runtime,
      ),

    async score(asked, { partition, cohort }, runtime) {
      requireRows(partition, asked);
      const automatic = isAutomatic(asked);
      const selection = automatic
        ? await stages.choice(pick(asked, ...INPUT_KEYS, 'alpha', 'seed'), { partition }, runtime)
        : undefined;
      const analysis = { ...asked, ...selection?.choice };

      const fitSettings = fitSettingsOf(analysis, automatic);
      const fitted = await stages.fit(
        fitSettings,
        { partition, grouping: fitSettings.foldStrata && cohort.grouping },
        runtime,
      );
      runtime.progress('Scoring', 0);
      const settings = calibrationSettings(analysis, cohort.table, fitted.features);
      const scored = await stages.calibration(settings, { cohort, fitted }, runtime);
      const batch = await stages.testBatch(pick(analysis, 'target'), { cohort }, runtime);
      return { analysis, selection, fitted, settings, scored, tested: { batch, predictions: fitted.test } };
    },
  };
}
