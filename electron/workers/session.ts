import { checkSettings } from '#shared/analysis/check';
import { importSchema } from '#shared/analysis/import';
import { parseWith } from '#shared/analysis/parse';
import { attempt, CANCELLED, type Problem, refuse } from '#shared/problem';
import type { RunResult } from '#shared/results/plots';
import type { RowSource } from '#shared/results/rows';
import type { Job, ResultSource, Session, SessionOutput } from '#shared/session';
import { wordWarning } from '#shared/wording/warnings/warnings';
import { guessSettings } from '../engine/guess/settings';
import { createPipeline } from '../engine/pipeline/pipeline';
import { bandPlot } from '../engine/results/findings';
import { rowDetailOf } from '../engine/results/row-detail';
import type { Runtime } from '../engine/runtime';
import { calibrationText, readCalibrationFile } from '../io/calibration/file';
import { describeTable } from '../io/table/describe-table';
import { writeFiles } from '../io/write-files';
import type { AnsweredRows } from './answered-rows';
import { exportNames, exportResult, saveCalibration, startReport } from './export';
import { auditedRows, type HeldResult } from './held-result';
import { joinWarnings, mindingJoins } from './join-findings';
import { createJoiner } from './joins';
import { personCalls } from './one-person';
import { recalibratedToSave } from './recalibrated';
import { runJob, runTally } from './run-job';
import { applySaved } from './saved-calibrations';
import { tableStore } from './table-store';

export interface SessionOptions {
  /** A new one for each call, so that a cancel ends only what was running. */
  runtime(): Runtime;
  printPdf(html: string): Promise<Uint8Array>;
}

function refuseNoResult(): never {
  return refuse({ code: 'no-result', message: 'There are no such results yet.', remedy: 'Run the analysis first.' });
}

/** A saved calibration has no settings to point at or change, but for how the new tables are read. */
function withoutSettings({ key, fixes, ...problem }: Problem): Problem {
  return /^(import|join)/.test(key ?? '') ? { ...problem, key, fixes } : problem;
}

/** Holds the tables, fits and results behind the app and the command. Its calls refuse by throwing: see `attempt`. */
export function createSession({ runtime, printPdf }: SessionOptions): Session<string> & SessionOutput {
  const workbench = { pipeline: createPipeline(), readTable: tableStore(), joiner: createJoiner(), tally: runTally() };
  const latest: Partial<Record<ResultSource, { held?: HeldResult; turn: number }>> = {};
  let turns = 0;

  /** Of two calls that overlap, the one asked for last is the one kept. */
  function hold(source: ResultSource, turn: number, held: HeldResult | undefined): void {
    if (turn > (latest[source]?.turn ?? 0)) latest[source] = { held, turn };
  }

  async function run(job: Job<string>): Promise<RunResult> {
    const turn = ++turns;
    const held = await runJob(job, workbench, runtime());
    hold('run', turn, held);
    return held.result;
  }

  async function apply(request: Parameters<Session<string>['apply']>[0]): Promise<RunResult> {
    const turn = ++turns;
    const outcome = await attempt(() => applySaved(request, workbench, runtime()));
    if (outcome.ok) hold('applied', turn, outcome.value);
    else if (outcome.problem.code !== CANCELLED.code) hold('applied', turn, undefined);
    return outcome.ok ? outcome.value.result : refuse(withoutSettings(outcome.problem));
  }

  const heldResult = (source: ResultSource): HeldResult => latest[source]?.held ?? refuseNoResult();
  const rowsOf = (source: RowSource): AnsweredRows =>
    heldResult(source === 'applied' ? 'applied' : 'run')[source === 'test' ? 'test' : 'fresh'] ?? refuseNoResult();

  return {
    async inspect({ data, import: options = {}, join }) {
      const own = runtime();
      const read = await workbench.readTable(data, parseWith(importSchema, options), own);
      const { loaded, joins } = await workbench.joiner.inspect(read, join ?? [], own);
      const table = { ...describeTable(loaded), ...(join && { joins }) };
      return { table, guess: guessSettings(table) };
    },
    async plan({ data, join, settings }) {
      const analysis = checkSettings(settings);
      const own = runtime();
      const loaded = await workbench.joiner.join(await workbench.readTable(data, analysis.import, own), join, own);
      const plan = await mindingJoins(loaded, () => workbench.pipeline.plan(loaded.table, analysis, own));
      return { ...plan, warnings: [...joinWarnings(loaded), ...plan.warnings.map(wordWarning)] };
    },
    run,
    async tryOut(job) {
      const { result } = await runJob(job, workbench, runtime());
      // Keeping the latest run after seeing others is a choice among them too, so its report counts them.
      const kept = latest.run?.held?.result.summary;
      if (kept?.data.sha256 === result.summary.data.sha256) kept.tried = result.summary.tried;
      return result;
    },
    openCalibration: async ({ calibration }) => (await readCalibrationFile(calibration)).info,
    apply,
    ...personCalls(runtime),
    rows: async ({ source, query }) => rowsOf(source).page(query),
    rowDetail: async ({ source, row }) => rowDetailOf(rowsOf(source).evaluation, row),
    band: async ({ of, column }) => bandPlot(auditedRows(heldResult(of)).evaluation, column),
    reportHtml: async ({ of, report }) => startReport(heldResult(of), report, runtime())(),
    saveCalibration: async (request) => saveCalibration(heldResult('run'), request),
    async recalibrate({ from, path, inputs = [] }) {
      const held = heldResult('applied');
      const saved = recalibratedToSave(held, from);
      if (path !== undefined)
        await writeFiles([{ path, content: calibrationText(saved) }], [...held.inputs, ...inputs]);
      return saved.info;
    },
    exportNames: async ({ of, formats }) => exportNames(heldResult(of), formats),
    exportResults: async (request) => exportResult(heldResult(request.of), request, printPdf, runtime()),
  };
}
