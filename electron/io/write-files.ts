import { randomUUID } from 'node:crypto';
import { access, constants, copyFile, link, open, readdir, realpath, rm, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { formatList } from '#shared/format';
import { refuse } from '#shared/problem';
import { onFile, refuseFile } from './file-problem';
import { ensureFolder, renamePatiently, requireUnlocked } from './file-system';

export interface OutputFile {
  path: string;
  content: string | Uint8Array | AsyncIterable<Uint8Array>;
}

interface Destination extends OutputFile {
  /** `path`, with links followed. */
  target: string;
  staged: string;
  /** A second name for the file being replaced, from which it can be put back. */
  spare?: string;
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
export async function identity(path: string): Promise<string> {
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
    await requireUnlocked(target);
  }
  const beside = (): string => join(dirname(target), `.equicover-${randomUUID()}.tmp`);
  return { ...file, target, staged: beside(), spare: stats && beside(), mode: stats?.mode };
}

async function stage({ staged, content, mode }: Destination): Promise<void> {
  await ensureFolder(dirname(staged));
  const handle = await open(staged, 'wx', mode);
  try {
    const chunks = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
    for await (const chunk of chunks) await handle.writeFile(chunk);
    await handle.datasync();
  } finally {
    await handle.close();
  }
}

/** Some disks, such as memory sticks, have no hard links. */
async function keepSpare({ target, spare }: Destination): Promise<void> {
  if (spare) await link(target, spare).catch(() => copyFile(target, spare));
}

async function putBack(replaced: Destination[]): Promise<void> {
  const stuck: string[] = [];
  for (const { path, target, spare } of replaced) {
    await (spare ? renamePatiently(spare, target) : rm(target)).catch(() => stuck.push(path));
  }
  if (stuck.length === 0) return;
  refuse({
    code: 'partly-written',
    message: `Writing failed part of the way through. Only ${formatList(stuck)} could be written, so old and new files are mixed.`,
    remedy: 'Check the disk, close any program that is using these files, and write them again.',
  });
}

/** Renames every staged file into place, or puts back those that it had replaced. */
async function replaceAll(destinations: Destination[]): Promise<void> {
  for (const file of destinations.slice(0, -1)) await onFile(file.path, 'written', () => keepSpare(file));
  for (const [done, { path, staged, target }] of destinations.entries()) {
    try {
      await onFile(path, 'written', () => renamePatiently(staged, target));
    } catch (thrown) {
      await putBack(destinations.slice(0, done));
      throw thrown;
    }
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
    await replaceAll(destinations);
  } finally {
    const temporary = destinations.flatMap(({ staged, spare }) => (spare ? [staged, spare] : [staged]));
    await Promise.all(temporary.map((path) => rm(path).catch(absent)));
  }
  for (const folder of new Set(destinations.map(({ target }) => dirname(target)))) {
    await removeAbandoned(folder).catch(absent);
  }
}
