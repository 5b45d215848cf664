import { isAutomatic } from '#shared/analysis/needs-fit';
import { reservedColumns } from '#shared/analysis/roles';
import type { Analysis } from '#shared/analysis/schema';
import type { Plots } from '#shared/results/plots';
import type { Flow } from '#shared/results/summary';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import { testBatch } from '../audit/batch';
import { bindAnalysis, type BoundAnalysis } from '../data/bind';
import { transformable } from '../data/checked-numbers';
import {
  type Cohort,
  countedRows,
  type Eligible,
  eligibleRows,
  type Partition,
  partitionRows,
  rowCountsOf,
} from '../data/cohort';
import { findColumn } from '../data/columns';
import { flowOf } from '../data/flow';
import { assignGroups, type Grouping } from '../data/grouping';
import { outcomeSettings } from '../data/outcome';
import { requiredOf } from '../data/screening';
import { PARTS } from '../data/split';
import type { Table } from '../data/table';
import { driftOf } from '../diagnostics/drift';
import { fidelityOf } from '../diagnostics/fidelity';
import { seekHiddenGroups } from '../diagnostics/hidden-groups/confirm';
import { stabilityOf } from '../diagnostics/stability';
import { sizeWithoutU } from '../diagnostics/without-u';
import { evaluate, type Evaluation } from '../methods/evaluate';
import { fitSettingsOf, isSlowToFit } from '../methods/methods';
import type { Calibration } from '../methods/predictor';
import { auditFindings, type Findings } from '../results/findings';
import { newRowFigures } from '../results/new-rows';
import { dataWarnings } from '../results/warnings/data-warnings';
import { newRowWarnings } from '../results/warnings/new-row-warnings';
import { resultWarnings } from '../results/warnings/result-warnings';
import { settingWarnings } from '../results/warnings/setting-warnings';
import { sizeWarnings } from '../results/warnings/size-warnings';
import { type Runtime, stopIfCancelled } from '../runtime';
import { INPUT_KEYS } from '../tasks/read-inputs';
import { taskOf } from '../tasks/tasks';
import { assessNewTable } from './apply';
import { calibrate, calibrationSettings } from './calibrate';
import { choose, estimateFit, fit, requireRows } from './fit';
import { type CodedPlan, planOf, withStandIns } from './plan';
import { pick, stage } from './stage';

export interface Run {
  findings: Findings;
  plots: Plots;
  test: Evaluation;
  /** `newData`, if there is any. */
  fresh?: Evaluation;
}

/** Reads `newData`, once it is known which types its columns should have. */
export type NewTable = (like: Calibration['columns']) => Promise<Table>;

export interface Pipeline {
  plan(table: Table, analysis: Analysis, runtime: Runtime): Promise<CodedPlan>;
  run(table: Table, analysis: Analysis, runtime: Runtime, newTable?: NewTable): Promise<Run>;
}

function flowOfCohort({ described }: { described: string[] }, { cohort }: { cohort: Cohort }): Flow {
  const { filtered, screening, grouping, table, parts } = cohort;
  const [train, calibration, test] = PARTS.map((part) => countedRows(cohort, parts[part]).length);
  const flow = flowOf(
    filtered,
    screening,
    grouping,
    described.flatMap((name) => findColumn(table, name) ?? []),
  );
  return cohort.units ? { ...flow, units: { train, calibration, test } } : flow;
}

/** The stages that are kept between runs, in the order in which a run meets them. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Its type is the list itself.
const createStages = () => ({
  eligible: stage(eligibleRows),
  grouping: stage(({ groups }: Pick<Analysis, 'groups'>, { eligible }: { eligible: Eligible }) =>
    assignGroups(eligible.table, groups, eligible.filtered.kept),
  ),
  partition: stage(partitionRows),
  cohort: stage((_: null, { partition, grouping }: { partition: Partition; grouping: Grouping }) => ({
    ...partition,
    grouping,
  })),
  dataWarnings: stage(dataWarnings),
  estimate: stage(estimateFit),
  choice: stage(choose),
  fit: stage(fit),
  calibration: stage(calibrate),
  testBatch: stage(testBatch),
  newBatch: stage(
    (analysis: BoundAnalysis, { scored, table }: { scored: Omit<Calibration, 'analysis'>; table: Table }, runtime) =>
      assessNewTable({ ...scored, analysis }, table, runtime),
  ),
  flow: stage(flowOfCohort),
  testDrift: stage(driftOf),
  newDrift: stage(driftOf),
});

/** The same analysis whatever its α and balance, which no reading of a table depends on. */
function beforeThresholds(analysis: BoundAnalysis): BoundAnalysis {
  return {
    ...analysis,
    alpha: NaN,
    tolerance: NaN,
    calibrationConfidence: undefined,
    balance: 'none',
    balanceOn: [],
    report: undefined,
  };
}

/** table → cohort → choice → fit → scores → thresholds → answers → audit. Each stage is kept while its settings stand. */
export function createPipeline(): Pipeline {
  const stages = createStages();

  async function prepare(
    table: Table,
    given: Analysis,
    runtime: Runtime,
  ): Promise<{ analysis: BoundAnalysis; partition: Partition; cohort: Cohort }> {
    runtime.progress('Splitting rows', 0);
    const analysis = bindAnalysis(given, table);
    const { filter, groups, split, seed, transform, target = '' } = analysis;
    const reader = taskOf(analysis).outcome;
    const outcome = outcomeSettings(analysis, reader);
    const eligible = await stages.eligible(
      { filter, split, outcome, required: requiredOf(analysis) },
      { table, reader },
      runtime,
    );
    const grouping = await stages.grouping({ groups }, { eligible }, runtime);
    const drawnWithin = split.kind === 'random' ? grouping : undefined;
    const partition = await stages.partition(
      { outcome, split, seed },
      { eligible, reader, grouping: drawnWithin },
      runtime,
    );
    if (transform !== 'none') transformable(table, eligible.included, target, 'transform', transform);
    stopIfCancelled(runtime);
    return { analysis, partition, cohort: await stages.cohort(null, { partition, grouping }, runtime) };
  }

  function checkData(cohort: Cohort, analysis: BoundAnalysis, runtime: Runtime): Promise<CodedWarning[]> {
    const settings = pick(analysis, ...INPUT_KEYS, 'split', 'bounds');
    return stages.dataWarnings(
      {
        ...settings,
        reserved: reservedColumns(analysis),
        outcome: outcomeSettings(analysis, taskOf(analysis).outcome),
      },
      { cohort },
      runtime,
    );
  }

  async function plan(table: Table, given: Analysis, runtime: Runtime): Promise<CodedPlan> {
    const { analysis, partition, cohort } = await prepare(table, given, runtime);
    const planned = planOf(cohort, analysis);
    if (isSlowToFit(analysis)) {
      requireRows(partition, analysis);
      const settings = fitSettingsOf(withStandIns(analysis), isAutomatic(analysis));
      planned.estimatedSeconds = await stages.estimate(settings, { partition }, runtime);
    }
    return { ...planned, warnings: [...planned.warnings, ...(await checkData(cohort, analysis, runtime))] };
  }

  async function run(table: Table, given: Analysis, runtime: Runtime, newTable?: NewTable): Promise<Run> {
    const { analysis: asked, partition, cohort } = await prepare(table, given, runtime);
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
    const settings = calibrationSettings(analysis, table, fitted.features);
    const scored = await stages.calibration(settings, { cohort, fitted }, runtime);
    const calibration = { ...scored, analysis };

    const dataFaults = await checkData(cohort, analysis, runtime);
    const tested = {
      batch: await stages.testBatch(pick(analysis, 'target'), { cohort }, runtime),
      predictions: fitted.test,
    };
    const test = await evaluate(calibration, tested, dataFaults, runtime);
    runtime.releaseMemory();
    runtime.progress('Looking for weak spots', 0);
    const hiddenGroups = seekHiddenGroups(test, runtime);

    const newRows = await newTable?.(calibration.columns);
    const assessed =
      newRows && (await stages.newBatch(beforeThresholds(analysis), { scored, table: newRows }, runtime));
    const fresh = assessed && (await evaluate(calibration, assessed, dataFaults, runtime));
    const freshFigures = fresh && newRowFigures(fresh);

    const driftSettings = pick(analysis, 'task', 'model', 'method', 'surrogate', 'transform', 'seed');
    const figures = {
      rows: { ...rowCountsOf(cohort), new: newRows?.rows ?? 0 },
      ...auditFindings(test, runtime),
      flow: await stages.flow(pick(settings, 'described'), { cohort }, runtime),
      drift: [
        ...(await stages.testDrift(driftSettings, { calibration: scored, ...tested }, runtime)),
        ...(assessed ? await stages.newDrift(driftSettings, { calibration: scored, ...assessed }, runtime) : []),
      ],
      sizeWithoutU: await sizeWithoutU(test, fitted.heldOut, cohort.y, fitted.roles.scored, runtime),
      stability: analysis.repeats
        ? await stabilityOf(test, cohort, fitted.roles.scored, analysis.repeats, runtime)
        : undefined,
      surrogate: fitted.teacher && (await fidelityOf(fitted.teacher, test, runtime)),
      race: selection?.race,
      newRows: freshFigures,
    };
    const plots = taskOf(analysis).plots(test, fresh);
    const findings = { ...figures, hiddenGroups: await hiddenGroups() };
    const said = new Set(test.faults.map((fault) => JSON.stringify(fault)));
    const warnings = [
      ...sizeWarnings(calibration.sample, cohort.grouping, cohort.classes ?? [], analysis),
      ...resultWarnings(findings, test),
      ...(fresh && freshFigures ? newRowWarnings(fresh, freshFigures) : []),
      // Whatever is wrong with the calibration itself has been said once already.
      ...(fresh?.faults.filter((fault) => !said.has(JSON.stringify(fault))) ?? []),
      ...dataFaults,
      ...settingWarnings(analysis),
    ];
    stopIfCancelled(runtime);
    return { findings: { ...findings, warnings }, plots, test, fresh };
  }

  return { plan, run };
}
