import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { serialRuntime } from '#electron/engine/runtime';
import { readTable } from '#electron/io/table/read-table';
import { fileWith, load, refusal, valuesOf } from '../../support/files';

vi.mock('#shared/limits', async (original) => ({
  LIMITS: { ...(await original<any>()).LIMITS, tableBytes: 3_000_000 },
}));

const parquet = (name) => readFileSync(`test/fixtures/formats/${name}.parquet`);
const [first, second] = [gzipSync('a;b\n1,5;x\n'), gzipSync('2,5;y\n')];

test('every member of a gzip file is read, padded or not', async () => {
  for (const padding of [0, 100])
    expect(valuesOf(await load(Buffer.concat([first, second, Buffer.alloc(padding)])))).toEqual({
      a: [1.5, 2.5],
      b: ['x', 'y'],
    });
});

test.each([
  ['is cut short', [first, second.subarray(0, -3)]],
  ['fails its checksum', [first.map((byte, at) => (at === first.length - 6 ? byte ^ 1 : byte))]],
  ['has a later member that is damaged', [first, second.subarray(1)]],
  ['has zeros between its members', [first, Buffer.alloc(9), second]],
])('a gzip file that %s is refused by name', async (_, parts) => {
  expect(await refusal(load(Buffer.concat(parts)))).toMatchObject({
    code: 'damaged-file',
    message: expect.stringMatching(/^data.csv .*gzip/),
  });
});

test('the limit on size holds for what a file unpacks to', async () => {
  for (const content of [gzipSync(`a\n${'1\n'.repeat(1_500_000)}`), parquet('repetitive')])
    expect(await refusal(load(content))).toMatchObject({
      code: 'file-too-large',
      message: expect.stringContaining('unpacks'),
    });
});

test('so does the limit on memory', async () => {
  for (const content of [gzipSync(`a\n${'1\n'.repeat(5000)}`), parquet('repetitive')]) {
    const runtime = { ...serialRuntime(), freeMemory: () => 4 * content.length };
    expect(await refusal(readTable(fileWith(content), {}, runtime))).toMatchObject({ code: 'not-enough-memory' });
  }
});

const bytes = (text) => Buffer.from(text, 'latin1');

test.each([
  [bytes('$FL2@(#) IBM SPSS STATISTICS'), 'an SPSS data file', 'Save As'],
  [bytes('<stata_dta><header>'), 'a Stata data file', 'export delimited'],
  [bytes('\x72\x02\x01\x00\x03\x00'), 'a Stata data file', 'export delimited'],
  [bytes(`${'\0'.repeat(12)}\xc2\xea\x81\x60`), 'a SAS data file', 'PROC EXPORT'],
  [bytes('HEADER RECORD*******LIBRARY'), 'a SAS transport file', 'PROC EXPORT'],
  [bytes('\xd0\xcf\x11\xe0\xa1\xb1'), '(.xls)', 'Save As'],
  [zipSync({ 'data.csv': bytes('a\n1') }), 'a zip archive', 'Unpack'],
  [gzipSync(`${'data.csv'.padEnd(257, '\0')}ustar\0`), 'a tar archive', 'Unpack'],
  [gzipSync('X\n\0\0\0\x03'), 'an R data file', 'write.csv'],
  [gzipSync(parquet('nested')), 'a Parquet file', 'Unpack'],
])('file %# is named for what it is, with the way to a table', async (content, kind, way) => {
  expect(await refusal(load(content))).toMatchObject({
    code: 'not-a-table',
    message: expect.stringContaining(kind),
    remedy: expect.stringContaining(way),
  });
});
