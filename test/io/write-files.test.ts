import * as fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { writeFiles } from '#electron/io/write-files';
import { CANCELLED, refuse } from '#shared/problem';
import { newFolder, refusal } from '../support/files';

/** The error that the system gives for the nth file created. Tests may run as root, whom no permission stops. */
const fault = vi.hoisted(() => ({ code: '', creations: 0, root: '' }));

vi.mock('node:fs/promises', async (original) => {
  const real = await original<typeof import('node:fs/promises')>();
  const fail = () => Promise.reject(Object.assign(new Error(fault.code), { code: fault.code, syscall: 'write' }));
  const open = async (path, flags, mode) => {
    if (flags !== 'wx' || --fault.creations !== 0) return real.open(path, flags, mode);
    return fault.code === 'ENOSPC' ? Object.assign(await real.open(path, flags, mode), { writeFile: fail }) : fail();
  };
  // As Windows does for a drive's root.
  const mkdir = (path, options) =>
    path === fault.root ? Promise.reject(systemError('EPERM')) : real.mkdir(path, options);
  return { ...real, open, mkdir };
});

const systemError = vi.hoisted(() => (code) => Object.assign(new Error(code), { code, syscall: 'mock' }));

/** The errors that the next renames give in turn; null lets one through. */
const renames = await vi.hoisted(async () => {
  const errors = [];
  const { default: system } = await import('node:fs');
  const { rename } = system;
  system.rename = ((from, to, done) => {
    const code = errors.shift();
    return code ? done(systemError(code)) : rename(from, to, done);
  }) as typeof rename;
  return errors;
});

afterEach(() => void (fault.creations = renames.length = 0));

const EARLIER = { 'a.csv': 'old a', 'b.csv': 'old b' };

function earlierResults() {
  const folder = newFolder();
  for (const [name, text] of Object.entries(EARLIER)) fs.writeFileSync(join(folder, name), text);
  return { folder, a: join(folder, 'a.csv'), b: join(folder, 'b.csv') };
}

const contents = (folder) =>
  Object.fromEntries(fs.readdirSync(folder).map((name) => [name, fs.readFileSync(join(folder, name), 'utf8')]));

async function* chunks(between = () => undefined) {
  yield Buffer.from('new ');
  between();
  yield Buffer.from('b');
}

test('text, bytes and streams are written, into new folders too', async () => {
  const folder = join(newFolder(), 'deep', 'er');
  const files = Object.entries({ a: 'é', b: chunks(), c: Buffer.from('c') });
  await writeFiles(
    files.map(([name, content]) => ({ path: join(folder, name), content })),
    [],
  );
  expect(contents(folder)).toEqual({ a: 'é', b: 'new b', c: 'c' });
});

test('until the last byte of the last file, a kill would find every earlier file whole', async () => {
  const { folder, a, b } = earlierResults();
  let midway;
  await writeFiles(
    [
      { path: a, content: 'new a' },
      { path: b, content: chunks(() => void (midway = contents(folder))) },
    ],
    [],
  );
  expect(midway).toMatchObject(EARLIER);
  expect(contents(folder)).toEqual({ 'a.csv': 'new a', 'b.csv': 'new b' });
});

test.each([
  ['ENOSPC', 'disk-full'],
  ['EROFS', 'not-writable'],
  ['EACCES', 'not-writable'],
])('%s on the second file is named, and changes nothing', async (errorCode, code) => {
  const { folder, a, b } = earlierResults();
  Object.assign(fault, { code: errorCode, creations: 2 });
  expect(
    await refusal(
      writeFiles(
        [
          { path: a, content: 'new' },
          { path: b, content: 'new' },
        ],
        [],
      ),
    ),
  ).toMatchObject({ code, file: b });
  expect(contents(folder)).toEqual(EARLIER);
});

test('a cancel in mid-stream changes nothing', async () => {
  const { folder, a, b } = earlierResults();
  const files = [
    { path: a, content: 'new' },
    { path: b, content: chunks(() => refuse(CANCELLED)) },
  ];
  expect(await refusal(writeFiles(files, []))).toEqual(CANCELLED);
  expect(contents(folder)).toEqual(EARLIER);
});

test('a folder where a file should be, or a file where a folder should be, changes nothing', async () => {
  const { folder, a, b } = earlierResults();
  for (const [path, code] of [
    [newFolder(), 'not-a-file'],
    [join(b, 'c.csv'), 'not-a-folder'],
  ]) {
    expect(
      await refusal(
        writeFiles(
          [
            { path: a, content: 'new' },
            { path, content: 'new' },
          ],
          [],
        ),
      ),
    ).toMatchObject({ code });
  }
  expect(contents(folder)).toEqual(EARLIER);
});

test('an input is never replaced, under any of its names', async () => {
  const { folder, a } = earlierResults();
  const links = newFolder();
  fs.linkSync(a, join(links, 'hard.csv'));
  fs.symlinkSync(a, join(links, 'soft.csv'));
  fs.symlinkSync(folder, join(links, 'folder'));
  for (const path of [
    a,
    `${folder}/absent/../a.csv`,
    ...['hard.csv', 'soft.csv', 'folder/a.csv'].map((name) => join(links, name)),
  ]) {
    expect(await refusal(writeFiles([{ path, content: 'new' }], [a]))).toMatchObject({ code: 'overwrites-input' });
  }
  expect(contents(folder)).toEqual(EARLIER);
});

test('a private file stays private when it is replaced', async () => {
  const { a } = earlierResults();
  fs.chmodSync(a, 0o600);
  await writeFiles([{ path: a, content: 'new' }], []);
  expect(fs.statSync(a).mode & 0o777).toBe(0o600);
});

test('what a killed export left is cleared by a later one, and a running export’s files are not', async () => {
  const folder = newFolder();
  const [old, fresh] = ['0', '1'].map((digit) => `.equicover-${digit.repeat(36)}.tmp`);
  for (const name of [old, fresh]) fs.writeFileSync(join(folder, name), '');
  fs.utimesSync(join(folder, old), 0, 0);
  await writeFiles([{ path: join(folder, 'a.csv'), content: '' }], []);
  expect(fs.readdirSync(folder).sort()).toEqual([fresh, 'a.csv']);
});

const allNew = (folder, ...names) => names.map((name) => ({ path: join(folder, name), content: 'new' }));

test('a folder that exists is not made again, which Windows refuses for a drive’s root', async () => {
  fault.root = newFolder();
  await writeFiles(allNew(fault.root, 'a.csv'), []);
  expect(contents(fault.root)).toEqual({ 'a.csv': 'new' });
});

test('a rename that a virus scanner holds up is tried again', async () => {
  const { folder } = earlierResults();
  renames.push('EPERM', 'EBUSY', null, 'EACCES');
  await writeFiles(allNew(folder, 'a.csv', 'b.csv'), []);
  expect([contents(folder), renames]).toEqual([{ 'a.csv': 'new', 'b.csv': 'new' }, []]);
});

test('a rename that fails for good puts back the files replaced before it', async () => {
  const { folder, b } = earlierResults();
  renames.push(null, null, 'EIO');
  expect(await refusal(writeFiles(allNew(folder, 'a.csv', 'c.csv', 'b.csv'), []))).toMatchObject({ file: b });
  expect(contents(folder)).toEqual(EARLIER);
});

test('a file that can’t be put back is named', async () => {
  const { folder, a } = earlierResults();
  renames.push(null, 'EIO', 'EIO');
  expect((await refusal(writeFiles(allNew(folder, 'a.csv', 'b.csv'), []))).message).toContain(a);
});
