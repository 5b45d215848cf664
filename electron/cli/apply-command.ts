import type { ImportOptions } from '#shared/analysis/import';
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

export function applyCommand(
  calibration: string,
  data: string[],
  flags: OutputFlags & MonitorFlags,
  options: ImportOptions,
): Promise<number> {
  return withSession(flags, async (session) => {
    const result = await session.apply({ calibration, data, import: options, monitor: monitorOf(flags) });
    return deliver(session, 'applied', result, result.summary.analysis.report ?? {}, flags, []);
  });
}
