import type { ReportOptions } from '#shared/analysis/schema';
import { formatList } from '#shared/format';
import type { RunResult } from '#shared/results/plots';
import type { Summary } from '#shared/results/summary';
import { csvStyleOf, type ResultSource } from '#shared/session';
import { judgedGroups } from '#shared/wording/headline';
import { goesByAlarm } from '#shared/wording/monitoring';
import { fallsShort } from '#shared/wording/verdicts';
import { consoleText } from '../report/console-text';
import { withhold } from '../report/withhold';
import type { OutputFlags } from './output-flags';
import { clearProgress, tell } from './terminal';
import type { CommandSession } from './with-session';

export const EXIT = { done: 0, bug: 1, badInput: 2, undercoverage: 3, mismatch: 4 } as const;

export function fallsShortAnywhere(summary: Summary): boolean {
  if (summary.monitored?.alarms) return true;
  // A monitored calibration is looked at again and again, which only the alarm allows for.
  const isWatched = summary.applied && goesByAlarm(summary);
  return (
    [summary.overall, ...judgedGroups(summary)]
      // The alarm does not watch a second promise.
      .flatMap((figures) => [isWatched ? [] : figures, figures.ruleIn ?? []].flat())
      .some(({ verdict }) => fallsShort(verdict))
  );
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
  const { files, cautions, calibration } = await session.exportResults({
    of,
    folder: flags.out,
    formats: ['csv', 'html', ...(['pdf', 'xlsx'] as const).filter((format) => flags[format])],
    csvStyle: csvStyleOf(flags),
    report,
    inputs,
    calibration: flags.saveModel,
  });
  clearProgress();
  process.stdout.write(`${consoleText(withhold(result, report.minCell).summary).trimEnd()}\n`);
  tell(`Wrote ${formatList(files)} to ${flags.out}`, ...cautions);
  if (calibration) {
    const caution = calibration.holdsRows
      ? '. It holds values of training rows: keep it as confidential as the data.'
      : '';
    tell(`Saved the calibration to ${flags.saveModel}${caution}`);
  }
  return flags.failOnUndercoverage && fallsShortAnywhere(result.summary) ? EXIT.undercoverage : EXIT.done;
}
