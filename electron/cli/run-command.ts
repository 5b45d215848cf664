import { resolve } from 'node:path';
import { checkSettings } from '#shared/analysis/check';
import { formatSeconds } from '#shared/format';
import { isSlowToFit } from '../engine/methods/methods';
import { readAnalysisFile } from '../io/analysis-file';
import { deliver } from './deliver';
import type { OutputFlags } from './output-flags';
import { tell } from './terminal';
import { withSession } from './with-session';

export async function runCommand(path: string, flags: OutputFlags): Promise<number> {
  const job = await readAnalysisFile(resolve(path));
  return withSession(flags, async (session) => {
    if (isSlowToFit(checkSettings(job.settings))) {
      const { estimatedSeconds } = await session.plan(job);
      if (estimatedSeconds !== undefined) {
        tell(
          `Jackknife+ refits the model for every row: about ${formatSeconds(estimatedSeconds)}. "cv+" refits it ten times.`,
        );
      }
    }
    const result = await session.run(job);
    return deliver(session, 'run', result, job.settings.report ?? {}, flags, [path]);
  });
}
