import type { ImportOptions } from '#shared/analysis/import';
import type { LaterFiles } from '#shared/analysis/join';
import { type Monitor, monitorSchema } from '#shared/analysis/monitor';
import { parseWith } from '#shared/analysis/parse';
import type { Period } from '#shared/calendar';
import { refuse } from '#shared/problem';
import { deliver } from './deliver';
import type { OutputFlags } from './output-flags';
import { withSession } from './with-session';

export interface MonitorFlags {
  /** False for `--no-monitor`. */
  monitor?: string | false;
  period?: Period;
}

function monitorOf({ monitor, period }: MonitorFlags): Monitor | null | undefined {
  if (typeof monitor === 'string') return parseWith(monitorSchema, { column: monitor, period: period ?? 'month' });
  if (period) refuse('period-without-monitor', {});
  return monitor === false ? null : undefined;
}

/** `FILE` is for the calibration's first join, and `2=FILE` for its second. */
function joinedFiles(words: string[] = []): LaterFiles<string>[] {
  const files = words.map((word) => {
    const [, nth = '1', path] = /^(?:([1-9]\d?)=)?(.*)$/s.exec(word)!;
    return { index: Number(nth) - 1, path };
  });
  return Array.from({ length: Math.max(0, ...files.map(({ index }) => index + 1)) }, (_, index) => ({
    data: files.filter((file) => file.index === index).map(({ path }) => path),
  }));
}

export function applyCommand(
  calibration: string,
  data: string[],
  flags: OutputFlags & MonitorFlags & { join?: string[] },
  options: ImportOptions,
): Promise<number> {
  return withSession(flags, async (session) => {
    const result = await session.apply({
      calibration,
      data,
      import: options,
      join: joinedFiles(flags.join),
      monitor: monitorOf(flags),
    });
    return deliver(session, 'applied', result, result.summary.analysis.report ?? {}, flags, []);
  });
}
