import { basename, dirname, extname } from 'node:path';
import type { Opened } from '#shared/bridge';
import { refuse } from '#shared/problem';
import { readAnalysisFile } from '../io/analysis-file';
import type { Context } from './context';
import { exists } from './exists';
import type { Handles } from './handles';
import type { Unsaved } from './profile';

export function kindOf(path: string): 'analysis' | 'calibration' | 'table' {
  const extension = extname(path).toLowerCase();
  if (extension === '.json') return 'analysis';
  return extension === '.equicover' ? 'calibration' : 'table';
}

export async function openAnalysis(handles: Handles, { job, file }: Unsaved): Promise<Opened> {
  const moved: ('data' | 'newData')[] = [];
  for (const key of ['data', 'newData'] as const) {
    const path = job[key];
    if (path !== undefined && !(await exists(path))) moved.push(key);
  }
  const draft = { ...handles.grantJob(job), ...(file && { file: handles.grant(file, 'analysis') }) };
  return { kind: 'analysis', draft, moved };
}

/** Opens a path that the user gave, and puts it first among the recent files. */
export async function openFile({ handles, profile, dialogs }: Context, path: string): Promise<Opened> {
  if (!(await exists(path))) {
    refuse({
      code: 'file-not-found',
      message: `There is no ${basename(path)} in ${dirname(path)}.`,
      remedy: 'If it was moved or renamed, find it with File → Open.',
      file: path,
    });
  }
  const kind = kindOf(path);
  const opened =
    kind === 'analysis'
      ? await openAnalysis(handles, { job: await readAnalysisFile(path), file: path })
      : { kind, file: handles.grant(path, kind) };
  profile.remember(path);
  dialogs.folder = dirname(path);
  return opened;
}
