import { checkSettings } from '#shared/analysis/check';
import type { Analysis } from '#shared/analysis/schema';
import type { Summary, Warning } from '#shared/results/summary';
import type { Job } from '#shared/session';
import { APP_VERSION } from '#shared/version';
import { wordWarning } from '#shared/wording/warnings/warnings';
import type { Pipeline } from '../engine/pipeline/pipeline';
import type { Runtime } from '../engine/runtime';
import type { LoadedTable } from '../io/table/loaded-table';
import { answeredRows } from './answered-rows';
import type { HeldResult } from './held-result';
import { sourceOf, type TableReader } from './table-store';

export interface Workbench {
  pipeline: Pipeline;
  readTable: TableReader;
  /** Records a run, and counts those made on the same file so far. */
  tally(sha256: string, analysis: Analysis): Summary['tried'];
}

/** Trying settings until the test rows look good flatters them, so the report says how many were tried. */
export function runTally(): Workbench['tally'] {
  const files = new Map<string, { runs: Set<string>; seeds: Set<number> }>();
  return (sha256, analysis) => {
    const seen = files.get(sha256) ?? { runs: new Set(), seeds: new Set() };
    files.set(sha256, seen);
    const settings = Object.entries({ ...analysis, report: undefined }).sort(([a], [b]) => (a < b ? -1 : 1));
    return { runs: seen.runs.add(JSON.stringify(settings)).size, seeds: seen.seeds.add(analysis.seed).size };
  };
}

function changedData({ dataSha256 }: Job<string>, { sha256, table }: LoadedTable): Warning[] {
  if (dataSha256 === undefined || dataSha256.toLowerCase() === sha256) return [];
  const message = `${table.file} has changed since this analysis was saved, so the results may differ from earlier ones.`;
  return [{ code: 'data-changed', serious: true, message }];
}

export async function runJob(
  job: Job<string>,
  { pipeline, readTable, tally }: Workbench,
  runtime: Runtime,
): Promise<HeldResult> {
  const started = runtime.now();
  const analysis = checkSettings(job.settings);
  const loaded = await readTable(job.data, analysis.import, runtime);
  const { newData } = job;
  let newLoaded: LoadedTable | undefined;
  const { findings, plots, test, fresh } = await pipeline.run(
    loaded.table,
    analysis,
    runtime,
    newData === undefined
      ? undefined
      : async (like) => (newLoaded = await readTable(newData, analysis.import, runtime, like)).table,
  );
  const summary: Summary = {
    version: 1,
    appVersion: APP_VERSION,
    data: sourceOf(loaded),
    newData: newLoaded && sourceOf(newLoaded),
    ...findings,
    tried: tally(loaded.sha256, analysis),
    warnings: [...changedData(job, loaded), ...findings.warnings.map(wordWarning)],
  };
  return {
    result: { summary, plots, seconds: (runtime.now() - started) / 1000 },
    analysisFile: {
      version: 1,
      data: loaded.table.file,
      newData: newLoaded?.table.file,
      dataSha256: loaded.sha256,
      ...job.settings,
    },
    test: answeredRows(loaded, test),
    fresh: newLoaded && fresh && answeredRows(newLoaded, fresh),
    inputs: newData === undefined ? [job.data] : [job.data, newData],
  };
}
