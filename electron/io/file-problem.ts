import { refuse } from '#shared/problem';
import { type FileFailure, SYSTEM_FAILURES } from '#shared/wording/problems/files';

type SystemProblem = keyof typeof SYSTEM_FAILURES;

/** The meaning of each of the operating system's error codes. */
const MEANINGS: Record<FileFailure['action'], Partial<Record<string, SystemProblem>>> = {
  read: {
    ENOENT: 'file-missing',
    ENOTDIR: 'file-missing',
    EACCES: 'file-unreadable',
    EPERM: 'file-unreadable',
    EBUSY: 'file-in-use',
    EISDIR: 'not-a-file/folder',
  },
  written: {
    ENOSPC: 'disk-full',
    EDQUOT: 'disk-full',
    EFBIG: 'disk-full',
    EACCES: 'not-writable',
    EPERM: 'not-writable',
    EROFS: 'not-writable',
    EBUSY: 'file-in-use',
    ENOTDIR: 'not-a-folder',
    EEXIST: 'not-a-folder',
    EISDIR: 'not-a-file/name-taken',
  },
};

export function refuseFile(path: string, action: 'read' | 'written', errorCode: string): never {
  const code = MEANINGS[action][errorCode] ?? (action === 'read' ? 'file-unreadable/other' : 'not-writable/other');
  return refuse(code, { action, errorCode }, { file: path });
}

/** Throws an error again: the operating system's as a problem, and any other as it is. */
export function explain(thrown: unknown, path: string, action: 'read' | 'written'): never {
  const { code, syscall } = thrown as NodeJS.ErrnoException;
  if (code && syscall) refuseFile(path, action, code);
  throw thrown;
}

export async function onFile<T>(path: string, action: 'read' | 'written', work: () => Promise<T>): Promise<T> {
  if (path.includes('\0')) refuseFile(path, action, 'ENOENT');
  try {
    return await work();
  } catch (thrown) {
    return explain(thrown, path, action);
  }
}
