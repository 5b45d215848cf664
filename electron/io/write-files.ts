import { randomUUID } from 'node:crypto';
import { access, constants, mkdir, open, readdir, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { refuse } from '#shared/problem';
import { onFile, refuseFile } from './file-problem';

export interface OutputFile {
  path: string;
  content: string | Uint8Array | AsyncIterable<Uint8Array>;
}

interface Destination extends OutputFile {
  /** `path`, with links followed. */
  target: string;
  staged: string;
  /** The permissions of the file being replaced, which its successor keeps. */
  mode?: number;
}

const STAGED_NAME = /^\.equicover-[0-9a-f-]{36}\.tmp$/;
const ABANDONED_AFTER_MS = 3_600_000;

const absent = (): undefined => undefined;

function targetOf(path: string): Promise<string> {
  return realpath(path).catch(() => resolve(path));
}

/** The same for every name and link of one file. Some network disks number no files. */
async function identity(path: string): Promise<string> {
  const target = await targetOf(path);
  const stats = await stat(target, { bigint: true }).catch(absent);
  return stats?.ino ? `${stats.dev}:${stats.ino}` : target;
}

async function destinationOf(file: OutputFile): Promise<Destination> {
  const target = await targetOf(file.path);
  const stats = await stat(target).catch(absent);
  if (stats && !stats.isFile()) refuseFile(file.path, 'written', stats.isDirectory() ? 'EISDIR' : 'EPERM');
  if (stats) {
    await access(target, constants.W_OK);
    // Windows won't replace a file that a spreadsheet holds open. Learn that before anything is replaced.
    await (await open(target, 'r+')).close();
  }
  return { ...file, target, staged: join(dirname(target), `.equicover-${randomUUID()}.tmp`), mode: stats?.mode };
}

async function stage({ staged, content, mode }: Destination): Promise<void> {
  await mkdir(dirname(staged), { recursive: true });
  const handle = await open(staged, 'wx', mode);
  try {
    const chunks = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
    for await (const chunk of chunks) await handle.writeFile(chunk);
    await handle.datasync();
  } finally {
    await handle.close();
  }
}

/** A killed export leaves its staged files, which may hold patients' rows. */
async function removeAbandoned(folder: string): Promise<void> {
  for (const name of (await readdir(folder)).filter((entry) => STAGED_NAME.test(entry))) {
    const path = join(folder, name);
    if (Date.now() - (await stat(path)).mtimeMs > ABANDONED_AFTER_MS) await rm(path);
  }
}

async function refuseClashes(files: OutputFile[], inputs: Set<string>): Promise<void> {
  const taken = new Set<string>();
  for (const { path } of files) {
    const file = await identity(path);
    if (inputs.has(file) || taken.has(file)) {
      const victim = inputs.has(file) ? 'a file that this analysis reads' : 'another of the results';
      refuse({
        code: inputs.has(file) ? 'overwrites-input' : 'overwrites-output',
        message: `Writing ${basename(path)} would replace ${victim}.`,
        remedy: 'Choose another folder or name.',
        file: path,
      });
    }
    taken.add(file);
  }
}

/**
 * Writes every file beside its destination, and only then renames them into place: a failure, a cancel or a kill
 * leaves earlier files whole. No file of `inputs` is replaced, under any name.
 */
export async function writeFiles(files: OutputFile[], inputs: string[]): Promise<void> {
  await refuseClashes(files, new Set(await Promise.all(inputs.map(identity))));
  const destinations: Destination[] = [];
  for (const file of files) destinations.push(await onFile(file.path, 'written', () => destinationOf(file)));
  try {
    for (const file of destinations) await onFile(file.path, 'written', () => stage(file));
    for (const file of destinations) await onFile(file.path, 'written', () => rename(file.staged, file.target));
  } catch (thrown) {
    await Promise.all(destinations.map(({ staged }) => rm(staged).catch(absent)));
    throw thrown;
  }
  for (const folder of new Set(destinations.map(({ target }) => dirname(target)))) {
    await removeAbandoned(folder).catch(absent);
  }
}
