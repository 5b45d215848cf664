import { createHash } from 'node:crypto';
import { rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { serialRuntime } from '#electron/engine/runtime';
import { allRows } from '#electron/engine/stats/rows';
import { rowsCsv } from '#electron/io/csv/rows-csv';
import { readTable } from '#electron/io/table/read-table';
import { fileWith, refusal, valuesOf } from '../../support/files';

const ROWS = 9000;
const PADDING = 'x'.repeat(1000);
const NOTES = Array.from(
  { length: ROWS },
  (_, row) => (row === 5000 ? 'y\n'.repeat(200_000) : `é${row % 7}\n`) + PADDING,
);
const RECORDS = NOTES.map((note, row) => `${row},"${note}"`);
const TEXT = `n,note\n${RECORDS.join('\n')}\n`;
const EXPORT = `\ufeffcp_row,n,note\n${RECORDS.map((record, row) => `${row + 1},${record}\n`).join('')}`;

async function exported(loaded) {
  const chunks = [];
  for await (const chunk of rowsCsv(loaded, allRows(ROWS), [], 'comma', serialRuntime()))
    chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks).toString();
}

const heldBytes = ({ source }) => source.records.segments.reduce((sum, { stored }) => sum + (stored.length ?? 0), 0);

test.each([
  ['clean', TEXT, true],
  [
    'with a byte order mark, a title, CRLF, a blank row and no last line end',
    `\ufeffTitle\r\nn,note\r\n${RECORDS.with(4000, `\r\n${RECORDS[4000]}`).join('\r\n')}`,
    true,
  ],
  ['with CR line ends', TEXT.replaceAll('\n', '\r'), false],
  ['in Windows-1252', Buffer.from(TEXT, 'latin1'), false],
])('a large file reads and exports the same, staying on disk if it can: %s', async (_, content, staysOnDisk) => {
  const loaded = await readTable(fileWith(content), {}, serialRuntime());
  const { n, note } = valuesOf(loaded);
  expect(n.length).toBe(ROWS);
  expect(n.every((value, row) => value === row && note[row] === NOTES[row])).toBe(true);
  expect(loaded.sha256).toBe(createHash('sha256').update(content).digest('hex'));
  expect((await exported(loaded)) === EXPORT).toBe(true);
  expect(heldBytes(loaded) < content.length / 4).toBe(staysOnDisk);
});

test('no result is exported beside a row that has changed or gone', async () => {
  const path = fileWith(TEXT);
  const { atime, mtime } = statSync(path);
  const loaded = await readTable(path, {}, serialRuntime());
  writeFileSync(path, TEXT.replace('\n7000,', '\n7001,'));
  utimesSync(path, atime, mtime);
  expect(await refusal(exported(loaded))).toMatchObject({ code: 'file-changed', file: 'data.csv' });
  rmSync(path);
  expect(await refusal(exported(loaded))).toMatchObject({ code: 'file-missing' });
});

test('a row past the limit, and a quote left open for as long, are refused by their line', async () => {
  const read = (content) => refusal(readTable(fileWith(content), {}, serialRuntime()));
  expect(await read(`a,b\n1,2\n${'1,'.repeat(6_000_000)}\n`)).toMatchObject({ code: 'row-too-large', line: 3 });
  expect(await read(`a,b\n1,2\n3,"${'4,5\n'.repeat(3_000_000)}`)).toMatchObject({ code: 'unclosed-quote', line: 3 });
});
