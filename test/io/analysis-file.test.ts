import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readAnalysisFile, writeAnalysisFile } from '#electron/io/analysis-file';
import { attempt } from '#shared/problem';
import { fileWith, newFolder, refusal } from '../support/files';

const FIXTURE = resolve('test/fixtures/analysis-v1/analysis.json');
const TEXT = readFileSync(FIXTURE, 'utf8');
const open = (content) => readAnalysisFile(fileWith(content, 'audit.json'));

test('a version 1 file opens whole, with no default filled in', async () => {
  const { version: _version, data: _data, newData: _newData, dataSha256, ...settings } = JSON.parse(TEXT);
  expect(await readAnalysisFile(FIXTURE)).toEqual({
    data: resolve('test/fixtures/analysis-v1/tables/cohort.csv'),
    newData: resolve('test/fixtures/next month.csv'),
    dataSha256,
    settings,
  });
});

test('a saved file names its tables relative to itself, and opens as it was saved', async () => {
  const folder = newFolder();
  const job = {
    ...(await readAnalysisFile(FIXTURE)),
    data: join(folder, 'tables', 'a.csv'),
    newData: join(folder, 'b.csv'),
  };
  const path = join(folder, 'saved', 'audit.json');
  await writeAnalysisFile(path, job);
  expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject({
    version: 1,
    data: '../tables/a.csv',
    newData: '../b.csv',
  });
  expect(await readAnalysisFile(path)).toEqual(job);
  expect(await refusal(writeAnalysisFile(job.data, job))).toMatchObject({ code: 'overwrites-input' });
});

test.each([
  ['a byte order mark', `\ufeff${TEXT}`],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['Windows-1252', Buffer.from(TEXT, 'latin1')],
])('a file saved with %s opens', async (_, content) => {
  expect((await open(content)).settings.report!.title).toBe('Hémoglobine glyquée');
});

test('Windows separators are understood', async () => {
  const path = fileWith(JSON.stringify({ task: 'outliers', data: 'tables\\a.csv' }), 'audit.json');
  expect((await readAnalysisFile(path)).data).toBe(join(dirname(path), 'tables', 'a.csv'));
});

test.each([
  ['{\n"a": 1,\n}', 3],
  ['{\r\n"a": 1\r\n"b": 2\r\n}', 3],
  ['{\n\n"a": [1, oops],\n"b": 2\n}', 3],
  ['{\n"a": "C:\\data",\n"b": 2\n}', 2],
  ['{\n“a”: 1\n}', 2],
  ['{\n"a": 1', 2],
  ['{}\n\n}\n\n', 3],
  ['{\n"data": "C:\\data.csv"\n}', 2],
  ['{\n// note\n}', 2],
])('broken JSON is refused with its line: %j', async (content, line) => {
  expect(await refusal(open(content))).toMatchObject({ code: 'bad-json', file: 'audit.json', line });
});

test('a newer version is refused as such, whatever keys it has', async () => {
  expect(await refusal(open('{"version": 2, "novelty": 1}'))).toMatchObject({
    code: 'newer-version',
    message: expect.stringContaining('version 2'),
  });
});

test('an unknown key suggests the nearest', async () => {
  expect(await refusal(open(TEXT.replace('"alpha"', '"alfa"')))).toMatchObject({
    key: 'alfa',
    remedy: expect.stringContaining('alpha'),
  });
});

test('a damaged file gives settings or a named problem', async () => {
  const tokens = TEXT.match(/"[^"]*"|[\d.]+|true|[^"\d]/g)!;
  const places = [...tokens.keys()].filter((place) => tokens[place].trim() !== '');
  const junk = fc.constantFrom(
    '',
    'null',
    '[]',
    '{}',
    '-1',
    '1e999',
    '""',
    '"__proto__"',
    '"constructor"',
    '[[null]]',
    '"\\u0000"',
    ',',
    '\ud800',
  );
  const seen = new Set();
  const property = fc.asyncProperty(fc.constantFrom(...places), junk, async (place, text) => {
    const outcome = await attempt(() => open(tokens.with(place, text).join('')));
    seen.add(outcome.ok || outcome.problem.code);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
  expect(seen).toEqual(new Set([true, 'bad-json', 'bad-value', 'unknown-key']));
});
