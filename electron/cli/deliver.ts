import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ReportOptions } from '#shared/analysis/schema';
import { formatList } from '#shared/format';
import type { RunResult } from '#shared/results/plots';
import type { Summary } from '#shared/results/summary';
import type { ResultSource } from '#shared/session';
import { judgedGroups } from '#shared/wording/headline';
import { fallsShort } from '#shared/wording/verdicts';
import { consoleText } from '../report/console-text';
import { withhold } from '../report/withhold';
import { clearProgress, tell } from './terminal';
import type { CommandSession } from './with-session';

export const EXIT = { done: 0, bug: 1, badInput: 2, undercoverage: 3 } as const;

/** The flags that `run` and `apply` share. */
export interface OutputFlags {
  out: string;
  pdf?: boolean;
  threads?: number;
  semicolons?: boolean;
  failOnUndercoverage?: boolean;
}

const OPTIONAL_FILES = ['test-rows.csv', 'new-rows.csv', 'report.pdf'];

function fallsShortAnywhere(summary: Summary): boolean {
  return [summary.overall, ...judgedGroups(summary)].some(({ verdict }) => fallsShort(verdict));
}

/** Writes a result's files, prints its table, and gives the exit status. */
export async function deliver(
  session: CommandSession,
  of: ResultSource,
  result: RunResult,
  report: ReportOptions,
  flags: OutputFlags,
  inputs: string[],
): Promise<number> {
  const written = await session.exportResults({
    of,
    folder: flags.out,
    formats: flags.pdf ? ['csv', 'html', 'pdf'] : ['csv', 'html'],
    csvStyle: flags.semicolons ? 'semicolon' : 'comma',
    report,
    inputs,
  });
  clearProgress();
  const names = written.map((path) => basename(path));
  process.stdout.write(`${consoleText(withhold(result, report.minCell).summary).trimEnd()}\n`);
  tell(`Wrote ${formatList(names)} to ${flags.out}`);
  const stale = OPTIONAL_FILES.filter((name) => !names.includes(name) && existsSync(join(flags.out, name)));
  if (stale.length > 0) tell(`Left as it was, from an earlier run: ${formatList(stale)}`);
  return flags.failOnUndercoverage && fallsShortAnywhere(result.summary) ? EXIT.undercoverage : EXIT.done;
}
