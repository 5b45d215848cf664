import { resolve } from 'node:path';
import { checkSettings } from '#shared/analysis/check';
import { formatSeconds } from '#shared/format';
import { refitsEveryRow } from '../engine/pipeline/plan';
import { readAnalysisFile } from '../io/analysis-file';
import { deliver, type OutputFlags } from './deliver';
import { tell } from './terminal';
import { withSession } from './with-session';

export async function runCommand(path: string, flags: OutputFlags & { saveModel?: string }): Promise<number> {
  const job = await readAnalysisFile(resolve(path));
  return withSession(flags, async (session) => {
    if (refitsEveryRow(checkSettings(job.settings))) {
      const { estimatedSeconds } = await session.plan(job);
      if (estimatedSeconds !== undefined) {
        tell(
          `Jackknife+ refits the model for every row: about ${formatSeconds(estimatedSeconds)}. "cv+" refits it ten times.`,
        );
      }
    }
    const result = await session.run(job);
    // First, so that a calibration that can't be saved leaves earlier results as they are.
    if (flags.saveModel !== undefined) {
      const { holdsRows } = await session.saveCalibration({ path: flags.saveModel, inputs: [path] });
      const caution = holdsRows ? '. It holds values of training rows: keep it as confidential as the data.' : '';
      tell(`Saved the calibration to ${flags.saveModel}${caution}`);
    }
    const inputs = flags.saveModel === undefined ? [path] : [path, flags.saveModel];
    return deliver(session, 'run', result, job.settings.report ?? {}, flags, inputs);
  });
}
