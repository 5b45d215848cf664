import { basename } from 'node:path';
import { checkSettings } from '#shared/analysis/check';
import { tablesOf, withJoinFiles } from '#shared/analysis/join';
import type { Analysis } from '#shared/analysis/schema';
import type { Summary, Warning } from '#shared/results/summary';
import type { Job } from '#shared/session';
import { APP_VERSION } from '#shared/version';
import { wordWarning } from '#shared/wording/warnings/warnings';
import type { NewTable, Pipeline } from '../engine/pipeline/pipeline';
import type { Runtime } from '../engine/runtime';
import type { LoadedTable } from '../io/table/loaded-table';
import { answeredRows } from './answered-rows';
import type { HeldResult } from './held-result';
import { joinWarnings, mindingJoins } from './join-findings';
import { type Joiner, joinsForNewRows } from './joins';
import { sourceOf, type TableReader } from './table-store';

export interface Workbench {
  pipeline: Pipeline;
  readTable: TableReader;
  joiner: Joiner;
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

function changedData({ dataSha256, join = [] }: Job<string>, { sha256, table, joined = [] }: LoadedTable): Warning[] {
  const files = [
    { file: table.file, sha256, saved: dataSha256 },
    ...joined.map(({ source }, index) => ({ ...source, saved: join[index].dataSha256 })),
  ];
  return files
    .filter(({ saved, sha256: now }) => saved !== undefined && saved.toLowerCase() !== now)
    .map(({ file }) => ({
      code: 'data-changed',
      serious: true,
      message: `${file} has changed since this analysis was saved, so the results may differ from earlier ones.`,
    }));
}

export async function runJob(
  job: Job<string>,
  { pipeline, readTable, joiner, tally }: Workbench,
  runtime: Runtime,
): Promise<HeldResult> {
  const started = runtime.now();
  const analysis = checkSettings(job.settings);
  const { newData, join = [] } = job;
  const loaded = await joiner.join(await readTable(job.data, analysis.import, runtime), join, runtime);
  let newLoaded: LoadedTable | undefined;
  const newTable: NewTable = async (like) => {
    const own = await readTable(newData!, analysis.import, runtime, like);
    newLoaded = await joiner.joinLater(own, joinsForNewRows(loaded, join, own, like), like, runtime);
    return newLoaded.table;
  };
  const { findings, plots, test, fresh } = await mindingJoins(loaded, () =>
    pipeline.run(loaded.table, analysis, runtime, newData === undefined ? undefined : newTable),
  );
  const [grouping, newGrouping] = [test.batch.grouping, fresh?.batch.grouping];
  const summary: Summary = {
    version: 1,
    appVersion: APP_VERSION,
    data: sourceOf(loaded, grouping),
    newData: newLoaded && sourceOf(newLoaded, newGrouping),
    ...findings,
    tried: tally(loaded.sha256, analysis),
    warnings: [
      ...changedData(job, loaded),
      ...joinWarnings(loaded, grouping),
      ...(newLoaded ? joinWarnings(newLoaded, newGrouping) : []),
      ...findings.warnings.map(wordWarning),
    ],
  };
  return {
    result: { summary, plots, seconds: (runtime.now() - started) / 1000 },
    analysisFile: {
      version: 1,
      data: loaded.table.file,
      newData: newLoaded?.table.file,
      dataSha256: loaded.sha256,
      join: loaded.joined?.map(({ source }, index) => ({
        ...withJoinFiles(join, (path) => basename(path))[index],
        dataSha256: source.sha256,
      })),
      ...job.settings,
    },
    test: answeredRows(loaded, test),
    fresh: newLoaded && fresh && answeredRows(newLoaded, fresh),
    inputs: tablesOf(job),
  };
}
