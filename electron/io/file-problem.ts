import { refuse } from '#shared/problem';

type Explanation = [code: string, cause: string, remedy: string];

const MISSING: Explanation = ['file-missing', 'it is not there', 'Check the path, or locate the file if it has moved.'];
const IN_USE: Explanation = ['file-in-use', 'another program is using it', 'Close it there, and try again.'];
const UNREADABLE: Explanation = ['file-unreadable', 'permission is denied', 'Ask for access, or use a copy of it.'];
const DISK_FULL: Explanation = [
  'disk-full',
  'there is no room on the disk',
  'Free some space, or choose another disk.',
];
const READ_ONLY: Explanation = [
  'not-writable',
  'the file or its folder is read-only, or open in another program',
  'Close the file if it is open, or choose another folder.',
];
const NOT_A_FOLDER: Explanation = ['not-a-folder', 'a file stands where a folder is needed', 'Choose another folder.'];

const EXPLANATIONS: Record<'read' | 'written', Partial<Record<string, Explanation>>> = {
  read: {
    ENOENT: MISSING,
    ENOTDIR: MISSING,
    EACCES: UNREADABLE,
    EPERM: UNREADABLE,
    EBUSY: IN_USE,
    EISDIR: ['not-a-file', 'it is a folder', 'Choose a file.'],
  },
  written: {
    ENOSPC: DISK_FULL,
    EDQUOT: DISK_FULL,
    EFBIG: DISK_FULL,
    EACCES: READ_ONLY,
    EPERM: READ_ONLY,
    EROFS: READ_ONLY,
    EBUSY: IN_USE,
    ENOTDIR: NOT_A_FOLDER,
    EEXIST: NOT_A_FOLDER,
    EISDIR: ['not-a-file', 'a folder has that name', 'Choose another name, or move that folder.'],
  },
};

/** Refuses with the meaning of an operating system's error code. */
export function refuseFile(path: string, action: 'read' | 'written', errorCode: string): never {
  const [code, cause, remedy] = EXPLANATIONS[action][errorCode] ?? [
    action === 'read' ? 'file-unreadable' : 'not-writable',
    `the system reported ${errorCode}`,
    'Check the path and the disk, and try again.',
  ];
  return refuse({ code, message: `${path} can't be ${action}: ${cause}.`, remedy, file: path });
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
