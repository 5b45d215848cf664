import { isAutomatic } from '#shared/analysis/needs-fit';
import { reservedColumns } from '#shared/analysis/roles';
import type { Analysis } from '#shared/analysis/schema';
import type { Drift } from '#shared/results/diagnostics';
import type { Plan } from '#shared/results/plan';
import type { Plots } from '#shared/results/plots';
import type { Flow, Warning } from '#shared/results/summary';
import type { Inputs } from '../data/inputs';
import { type Runtime, stopIfCancelled } from '../runtime';
import type { Encoding } from '../data/encoding';
import type { Table } from '../data/table';
import { assessNewTable } from './apply';
import { type Batch, testBatch } from '../audit/batch';
import { bindAnalysis, type BoundAnalysis } from '../data/bind';
import { calibrate, type Calibration } from './calibrate';
import { type Choice, choose } from './choice';
import { buildCohort, type Cohort, countedRows, type Duties, dutiesOf, requireRows, rowCountsOf } from '../data/cohort';
import { driftOfBatch, sizeWithoutU } from '../diagnostics/without-u';
import { type Assessed, evaluate, type Evaluation } from '../methods/evaluate';
import { fidelityOf } from '../diagnostics/fidelity';
import { auditFindings, type Findings } from '../results/findings';
import { flowOf } from '../data/flow';
import { memo } from './stage';
import { newRowFigures } from '../results/new-rows';
import { type Outputs, outputsOf } from '../methods/predict';
import { planOf, refitSeconds, refitsEveryRow } from './plan';
import { plotsOf } from '../audit/along';
import { fitPredictor, type Fitted } from './predictor';
import { transformable } from '../tasks/read-inputs';
import { stabilityOf } from '../diagnostics/stability';
import { choiceKey, cohortKey, fitKey, scoreKey } from './stage-keys';
import { trainingOf } from './training';
import { dataWarnings } from '../results/warnings/data-warnings';
import { newRowWarnings } from '../results/warnings/new-row-warnings';
import { resultWarnings } from '../results/warnings/result-warnings';
import { settingWarnings } from '../results/warnings/setting-warnings';
import { sizeWarnings } from '../results/warnings/size-warnings';
import { describingColumns } from '../diagnostics/drift';
import { seekHiddenGroups } from '../diagnostics/hidden-groups/confirm';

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
  plan(table: Table, analysis: Analysis, runtime: Runtime): Promise<Plan>;
  run(table: Table, analysis: Analysis, runtime: Runtime, newTable?: NewTable): Promise<Run>;
}

interface Fit extends Fitted {
  duties: Duties;
  features: Encoding[];
  inputs: Inputs;
  test: Outputs;
}

async function fit(cohort: Cohort, duties: Duties, analysis: BoundAnalysis, runtime: Runtime): Promise<Fit> {
  const [training, features] = trainingOf(cohort, duties.fitted, analysis);
  const fitted = await fitPredictor(cohort, duties, training, analysis, runtime);
  const test = await outputsOf(fitted.predictor, training, cohort.parts.test, runtime);
  return { ...fitted, duties, features, inputs: training, test };
}

function flowOfCohort(cohort: Cohort, analysis: BoundAnalysis): Flow {
  const { filtered, screening, grouping, table, parts } = cohort;
  const [train, calibration, test] = [parts.train, parts.calibration, parts.test].map(
    (rows) => countedRows(cohort, rows).length,
  );
  const flow = flowOf(filtered, screening, grouping, describingColumns(table, analysis));
  return cohort.units ? { ...flow, units: { train, calibration, test } } : flow;
}

/** table → cohort → choice → fit → scores → thresholds → rows → audit, each stage kept while its settings stand. */
export function createPipeline(): Pipeline {
  const cohorts = memo<Cohort>();
  const checks = memo<Warning[]>();
  const estimates = memo<number>();
  const choices = memo<Choice>();
  const fits = memo<Fit>();
  const calibrations = memo<Calibration>();
  const batches = memo<Batch>();
  const newBatches = memo<Omit<Assessed, 'calibration'>>();
  const flows = memo<Flow>();
  const drifts = memo<Drift[]>();

  async function prepare(table: Table, given: Analysis, runtime: Runtime): Promise<[Cohort, BoundAnalysis]> {
    runtime.progress('Splitting rows', 0);
    const analysis = bindAnalysis(given, table);
    const cohort = await cohorts([table], cohortKey(analysis), () => buildCohort(table, analysis));
    if (analysis.transform !== 'none')
      transformable(table, cohort.included, analysis.target ?? '', 'transform', analysis);
    stopIfCancelled(runtime);
    return [cohort, analysis];
  }

  function checkData(cohort: Cohort, analysis: BoundAnalysis): Promise<Warning[]> {
    const { features, transform, bounds, model, method, u } = analysis;
    return checks([cohort], [features, transform, bounds, model, method, u], () => dataWarnings(cohort, analysis));
  }

  async function plan(table: Table, given: Analysis, runtime: Runtime): Promise<Plan> {
    const [cohort, analysis] = await prepare(table, given, runtime);
    const planned = planOf(cohort, analysis);
    const timeRefits = (): Promise<number> => refitSeconds(cohort, analysis, runtime);
    return {
      ...planned,
      estimatedSeconds: refitsEveryRow(analysis)
        ? await estimates([table], fitKey(analysis, false), timeRefits)
        : undefined,
      warnings: [...planned.warnings, ...(await checkData(cohort, analysis))],
    };
  }

  async function run(table: Table, given: Analysis, runtime: Runtime, newTable?: NewTable): Promise<Run> {
    const [cohort, bound] = await prepare(table, given, runtime);
    const duties = dutiesOf(cohort, bound);
    requireRows(cohort, duties, bound);
    const choice = await choices([table], choiceKey(bound), () => choose(cohort, bound, runtime));
    const analysis = { ...bound, ...choice.settings };
    const fitted = await fits([table], fitKey(analysis, isAutomatic(bound)), () =>
      fit(cohort, duties, analysis, runtime),
    );
    runtime.progress('Scoring', 0);
    const scored = await calibrations([cohort, fitted], scoreKey(analysis), () =>
      calibrate(cohort, duties, fitted, fitted.features, analysis),
    );
    const calibration = { ...scored, analysis };
    const batch = await batches([cohort], [], () => testBatch(cohort, analysis));
    const test = await evaluate({ calibration, batch, inputs: fitted.inputs, outputs: fitted.test }, runtime);
    runtime.progress('Looking for weak spots', 0);
    const hiddenGroups = seekHiddenGroups(test, runtime);

    const newRows = await newTable?.(calibration.columns);
    const assessed =
      newRows && (await newBatches([newRows, scored], [], () => assessNewTable(calibration, newRows, runtime)));
    const fresh = assessed && (await evaluate({ calibration, ...assessed }, runtime));
    const freshFigures = fresh && newRowFigures(fresh);

    const plots = plotsOf(test, fresh);
    // Here, so that it runs beside the search for hidden groups.
    const dataFaults = await checkData(cohort, analysis);
    const { repeats, u } = analysis;
    const figures = {
      rows: { ...rowCountsOf(cohort), new: newRows?.rows ?? 0 },
      ...auditFindings(test),
      flow: await flows([cohort], [analysis.features, reservedColumns(analysis)], () => flowOfCohort(cohort, analysis)),
      drift: await drifts([scored, newRows], [], () =>
        [test, fresh].flatMap((each) => (each ? driftOfBatch(each) : [])),
      ),
      sizeWithoutU:
        u.kind === 'none' || analysis.surrogate
          ? undefined
          : await sizeWithoutU(test, { outputs: fitted.scored, rows: duties.scored, y: cohort.y }, runtime),
      stability: repeats ? await stabilityOf(test, cohort, duties.scored, repeats, runtime) : undefined,
      surrogate: fitted.teacher && (await fidelityOf(fitted.teacher, test, runtime)),
      race: choice.race,
      newRows: freshFigures,
      hiddenGroups: await hiddenGroups(),
    };
    const warnings = [
      ...sizeWarnings(calibration.sample, cohort.grouping, cohort.classes ?? [], analysis),
      ...resultWarnings(figures, test),
      ...(fresh && freshFigures ? newRowWarnings(fresh, freshFigures) : []),
      ...dataFaults,
      ...settingWarnings(analysis),
    ];
    stopIfCancelled(runtime);
    return { findings: { ...figures, warnings }, plots, test, fresh };
  }

  return { plan, run };
}
