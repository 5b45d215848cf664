import { describeBytes } from '../file-phrases';
import type { At, ProblemCatalogue, ProblemWords } from '../words';

type File = At<'file'>;

export interface FileFailure {
  action: 'read' | 'written';
  /** The operating system's, such as `EIO`. */
  errorCode: string;
}

function failure(cause: string, remedy: string): (facts: FileFailure, place: File) => ProblemWords {
  return ({ action }, { file }) => ({ message: `${file} can't be ${action}: ${cause}.`, remedy });
}

function otherFailure(facts: FileFailure, place: File): ProblemWords {
  return failure(`the system reported ${facts.errorCode}`, 'Check the path and the disk, and try again.')(facts, place);
}

/** What the operating system can refuse. */
export const SYSTEM_FAILURES = {
  'file-missing': failure('it is not there', 'Check the path, or locate the file if it has moved.'),
  'file-in-use': failure('another program is using it', 'Close it there, and try again.'),
  'file-unreadable': failure('permission is denied', 'Ask for access, or use a copy of it.'),
  'file-unreadable/other': otherFailure,
  'disk-full': failure('there is no room on the disk', 'Free some space, or choose another disk.'),
  'not-writable': failure(
    'the file or its folder is read-only, or open in another program',
    'Close the file if it is open, or choose another folder.',
  ),
  'not-writable/other': otherFailure,
  'not-a-folder': failure('a file stands where a folder is needed', 'Choose another folder.'),
  'not-a-file/folder': failure('it is a folder', 'Choose a file.'),
  'not-a-file/name-taken': failure('a folder has that name', 'Choose another name, or move that folder.'),
} satisfies ProblemCatalogue;

/** What keeps any file, or an analysis file, from being read. */
export const FILE_PROBLEMS = {
  ...SYSTEM_FAILURES,
  'not-a-file/device': (_: object, { file }: File) => ({
    message: `${file} is a pipe or a device.`,
    remedy: 'Save its contents to a file, and open that.',
  }),
  'file-too-large': ({ size, limit }: { size: number; limit: number }, { file }: File) => ({
    message: `${file} holds ${describeBytes(size)}; the limit for such a file is ${describeBytes(limit)}.`,
    remedy: 'Check that it is the right file, or save a smaller one.',
  }),
  'file-changed': (_: object, { file }: File) => ({
    message: `${file} has changed since it was opened.`,
    remedy: 'Run the analysis again, and leave the file as it is until the results are exported.',
  }),
  'empty-file/json': (_: object, { file }: File) => ({ message: `${file} is empty.`, remedy: 'Choose another file.' }),
  // `found` is the text at the error, and is undefined if the file stops short.
  'bad-json': ({ found }: { found?: string }, { file, line }: At<'file' | 'line'>) => ({
    message: `${file} is not valid JSON: ${found === undefined ? `it stops unfinished on line ${line}` : `line ${line} goes wrong at ‹${found}›`}.`,
    remedy:
      'Look there for a missing or extra comma or bracket. JSON takes straight double quotes, a decimal point, ' +
      'no comments, and / or \\\\ in paths.',
  }),
  'newer-version/analysis': ({ version, latest }: { version: number; latest: number }, { file }: File) => ({
    message: `${file} is a version ${version} analysis file, and this Equicover reads up to version ${latest}.`,
    remedy: 'Open it with a newer Equicover. The file has not been changed.',
  }),
} satisfies ProblemCatalogue;
