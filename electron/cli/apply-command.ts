import type { ImportOptions } from '#shared/analysis/import';
import { deliver } from './deliver';
import type { OutputFlags } from './output-flags';
import { withSession } from './with-session';

export function applyCommand(
  calibration: string,
  data: string,
  flags: OutputFlags,
  options: ImportOptions,
): Promise<number> {
  return withSession(flags, async (session) => {
    const result = await session.apply({ calibration, data, import: options });
    return deliver(session, 'applied', result, result.summary.analysis.report ?? {}, flags, []);
  });
}
