import { join } from 'node:path';
import { app } from 'electron';
import type { Opened, SampleInfo } from '#shared/bridge';
import { refuse } from '#shared/problem';
import samples from '../../resources/samples/samples.json';
import { readAnalysisFile } from '../io/analysis-file';
import { resourcePath } from '../io/app-folder';
import type { Context } from './context';
import { openAnalysis } from './open-file';

const SAMPLES: (SampleInfo & { analysis: string; applyTo?: string })[] = samples;

export function listSamples(): SampleInfo[] {
  return SAMPLES.map(({ id, title, description }) => ({ id, title, description }));
}

export async function openSample({ handles, startSpareSession }: Context, id: string): Promise<Opened> {
  const sample = SAMPLES.find((each) => each.id === id);
  if (!sample) refuse({ code: 'unknown-sample', message: 'There is no such sample.', remedy: 'Choose another.' });
  const job = await readAnalysisFile(resourcePath('samples', sample.analysis));
  // It has no file, so saving it asks where and never changes the sample.
  if (!sample.applyTo) return openAnalysis(handles, { job });

  const path = join(app.getPath('userData'), 'sample.equicover');
  const session = startSpareSession();
  try {
    await session.call('run', job);
    await session.call('saveCalibration', { path });
  } finally {
    session.close();
  }
  return {
    kind: 'apply',
    calibration: handles.grant(path, 'calibration'),
    data: handles.grant(resourcePath('samples', sample.applyTo), 'table'),
  };
}
