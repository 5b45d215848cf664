import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { serialRuntime } from '#electron/engine/runtime';
import { decodablePieces } from '#electron/io/formats/text/text';
import { readTable } from '#electron/io/table/read-table';
import { LIMITS } from '#shared/limits';
import { attempt } from '#shared/problem';
import { fileWith, load, newFolder, refusal } from '../../support/files';

vi.mock('#shared/limits', async (original) => ({ LIMITS: { ...(await original<any>()).LIMITS, rows: 1000 } }));

const wide = (count) =>
  [Array.from({ length: count }, (_, i) => `c${i}`).join(), Array(count).fill(1).join()].join('\n');

test('a table at a limit is read, and one past it is refused', async () => {
  const tables = {
    'too-many-rows': (extra) => `a\n${'1\n'.repeat(LIMITS.rows + extra)}`,
    'too-many-columns': (extra) => wide(LIMITS.columns + extra),
    'cell-too-large': (extra) => `a,b\n1,${'é'.repeat(LIMITS.cellBytes / 2)}${'x'.repeat(extra)}\n`,
  };
  for (const [code, table] of Object.entries(tables)) {
    expect((await attempt(() => load(table(0)))).ok).toBe(true);
    expect(await refusal(load(table(1)))).toMatchObject({ code });
  }
  expect(await refusal(load(`a\n${'1\n'.repeat(50_000)}`))).toMatchObject({ code: 'too-many-rows' });
});

test('an oversized file is refused unread', async () => {
  const path = fileWith('a,b\n');
  truncateSync(path, LIMITS.tableBytes + 1);
  expect(await refusal(readTable(path, {}, serialRuntime()))).toMatchObject({ code: 'file-too-large' });
});

test.each([100, 5000])('a table that needs more than %i free bytes is refused', async (free) => {
  const path = fileWith(`a,b\n${'1,2\n'.repeat(900)}`);
  expect(await refusal(readTable(path, {}, serialRuntime({ freeMemory: () => free })))).toMatchObject({
    code: 'not-enough-memory',
  });
});

test('a missing file, a folder and a cancel are named', async () => {
  const folder = newFolder();
  expect(await refusal(readTable(join(folder, 'gone.csv'), {}, serialRuntime()))).toMatchObject({
    code: 'file-missing',
  });
  expect(await refusal(readTable(folder, {}, serialRuntime()))).toMatchObject({ code: 'not-a-file' });
  expect(await refusal(readTable(fileWith('a\n1'), {}, serialRuntime({ cancelled: () => true })))).toMatchObject({
    code: 'cancelled',
  });
});

test('a file too long for one string is cut at line ends, unless it is UTF-16', async () => {
  const text = 'é,1\néé,2\nééé,3\n';
  expect(decodablePieces(Buffer.from(text), 13, 'data.csv').map(String)).toEqual(['é,1\néé,2\n', 'ééé,3\n']);
  expect(await attempt(() => decodablePieces(Buffer.from(`\ufeff${text}`, 'utf16le'), 13, 'data.csv'))).toMatchObject({
    problem: { code: 'utf16-too-large' },
  });
});
