import { isAutomatic } from '#shared/analysis/needs-fit';
import { challengerColumns } from '#shared/analysis/roles';
import type { Analysis } from '#shared/analysis/schema';
import type { Plots } from '#shared/results/plots';
import type { Flow } from '#shared/results/summary';
import { bindAnalysis, type BoundAnalysis } from '../data/bind';
import { transformable } from '../data/checked-numbers';
import { type Cohort, countedRows, type Eligible, eligibleRows, rowCountsOf } from '../data/cohort';
import { findColumn } from '../data/columns';
import { flowOf } from '../data/flow';
import { assignGroups } from '../data/grouping';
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
import { profileSettings, whoTheRowsAre } from '../results/profile';
import { newRowWarnings } from '../results/warnings/new-row-warnings';
import { resultWarnings } from '../results/warnings/result-warnings';
import { settingWarnings } from '../results/warnings/setting-warnings';
import { sizeWarnings } from '../results/warnings/size-warnings';
import { type Runtime, stopIfCancelled } from '../runtime';
import { taskOf } from '../tasks/tasks';
import { assessNewTable } from './apply';
import { createChallengers } from './challengers';
import { estimateFit, requireRows } from './fit';
import { createModelStages, type SharedRows, type Split } from './model-stages';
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
  estimate: stage(estimateFit),
  newBatch: stage(
    (analysis: BoundAnalysis, { scored, table }: { scored: Omit<Calibration, 'analysis'>; table: Table }, runtime) =>
      assessNewTable({ ...scored, analysis }, table, runtime),
  ),
  flow: stage(flowOfCohort),
  profile: stage(whoTheRowsAre),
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
  const model = createModelStages();
  const challenge = createChallengers();

  async function prepare(
    table: Table,
    given: Analysis,
    runtime: Runtime,
  ): Promise<Split & { analysis: BoundAnalysis; shared: SharedRows }> {
    runtime.progress('Splitting rows', 0);
    const analysis = bindAnalysis(given, table);
    const { filter, groups, split, transform, target = '' } = analysis;
    const reader = taskOf(analysis).outcome;
    const outcome = outcomeSettings(analysis, reader);
    const eligible = await stages.eligible(
      { filter, split, outcome, required: requiredOf(analysis) },
      { table, reader },
      runtime,
    );
    const grouping = await stages.grouping({ groups }, { eligible }, runtime);
    const shared = { eligible, grouping };
    const parts = await model.split(analysis, shared, runtime);
    if (transform !== 'none') transformable(table, eligible.included, target, 'transform', transform);
    stopIfCancelled(runtime);
    return { analysis, shared, ...parts };
  }

  async function plan(table: Table, given: Analysis, runtime: Runtime): Promise<CodedPlan> {
    const { analysis, partition, cohort } = await prepare(table, given, runtime);
    const planned = planOf(cohort, analysis);
    if (isSlowToFit(analysis)) {
      requireRows(partition, analysis);
      const settings = fitSettingsOf(withStandIns(analysis), isAutomatic(analysis));
      planned.estimatedSeconds = await stages.estimate(settings, { partition }, runtime);
    }
    return { ...planned, warnings: [...planned.warnings, ...(await model.checkData(cohort, analysis, runtime))] };
  }

  async function run(table: Table, given: Analysis, runtime: Runtime, newTable?: NewTable): Promise<Run> {
    const { analysis: asked, shared, ...split } = await prepare(table, given, runtime);
    const { cohort } = split;
    const { analysis: whole, selection, fitted, settings, scored, tested } = await model.score(asked, split, runtime);
    // A calibration holds the model alone, so that new rows need no challenger's columns.
    const analysis = { ...whole, challengers: undefined };
    const calibration = { ...scored, analysis };

    const dataFaults = await model.checkData(cohort, whole, runtime);
    const test = await evaluate(calibration, tested, dataFaults, runtime);
    runtime.releaseMemory();
    runtime.progress('Looking for weak spots', 0);
    const hiddenGroups = seekHiddenGroups(test, runtime, challengerColumns(whole));
    const { warnings: ofChallengers, ...compared } = await challenge(asked, shared, test, runtime);

    const newRows = await newTable?.(calibration.columns);
    const assessed =
      newRows && (await stages.newBatch(beforeThresholds(analysis), { scored, table: newRows }, runtime));
    const fresh = assessed && (await evaluate(calibration, assessed, dataFaults, runtime));
    const freshFigures = fresh && newRowFigures(fresh);

    const driftSettings = pick(analysis, 'task', 'model', 'method', 'surrogate', 'transform', 'seed');
    const figures = {
      rows: { ...rowCountsOf(cohort), new: newRows?.rows ?? 0 },
      ...auditFindings(test, runtime),
      analysis: whole,
      ...compared,
      profile: await stages.profile(profileSettings(whole, table, cohort.classes), pick(tested, 'batch'), runtime),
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
      ...sizeWarnings(calibration.sample, cohort.grouping, cohort.classes ?? [], analysis, findings.groups),
      ...resultWarnings(findings, test),
      ...(fresh && freshFigures ? newRowWarnings(fresh, freshFigures) : []),
      // Whatever is wrong with the calibration itself has been said once already.
      ...(fresh?.faults.filter((fault) => !said.has(JSON.stringify(fault))) ?? []),
      ...dataFaults,
      ...ofChallengers,
      ...settingWarnings(analysis),
    ];
    stopIfCancelled(runtime);
    return { findings: { ...findings, warnings }, plots, test, fresh };
  }

  return { plan, run };
}
