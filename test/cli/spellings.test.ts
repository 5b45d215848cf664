import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { bin } from '../../package.json';
import { noisyCurve } from '../support/analyses';
import { scratch } from '../support/sessions';
import { workbook } from '../support/workbooks';

const HEADER = ['âge', 'dose', 'ville', 'y'];
const ROWS = noisyCurve(300, 1).map(({ x, z, sex, y }, row) => [
  Math.round(20 + 60 * x),
  row % 11 === 0 ? null : Number((3000 * z).toFixed(2)),
  sex === 'F' ? 'Genève' : 'Zürich',
  Number(y.toFixed(3)),
]);

function text(header, cell, delimiter, lineEnd, rowName = (_row) => []) {
  return [header, ...ROWS.map((cells, row) => [...rowName(row), ...cells.map(cell)])]
    .map((cells) => cells.join(delimiter) + lineEnd)
    .join('');
}

const asIs = (value) => value ?? '';
const french = (value) =>
  typeof value === 'number'
    ? String(value)
        .replace('.', ',')
        .replace(/^(\d)(\d{3})/, '$1\u00a0$2')
    : asIs(value);
const inR = (value) => (typeof value === 'string' ? `"${value}"` : (value ?? 'NA'));
const inPandas = (value) => (Number.isInteger(value) ? `${value}.0` : asIs(value));

const SPELLINGS = {
  'French Excel': Buffer.from(text(HEADER, french, ';', '\r\n'), 'latin1'),
  'UTF-16': Buffer.from(`\ufeff${text(HEADER, asIs, '\t', '\r\n')}`, 'utf16le'),
  R: text(HEADER.map(inR), inR, ',', '\n', (row) => [`"${row + 1}"`]),
  pandas: text(['', ...HEADER], inPandas, ',', '\n', (row) => [row]),
  '.xlsx': workbook({ Sheet1: [HEADER, ...ROWS] }),
};

/** Through the built command, since bundling can break what the source gets right. */
function intervals(content) {
  const { write, writeJson, path, readCsv } = scratch();
  write('data', content);
  const analysis = writeJson('analysis.json', {
    task: 'regression',
    data: 'data',
    target: 'y',
    model: { kind: 'linear' },
    groups: ['ville'],
  });
  const { status, stderr } = spawnSync(
    process.execPath,
    [resolve(bin.equicover), 'run', analysis, '--out', path('out')],
    { encoding: 'utf8' },
  );
  expect(status, stderr).toBe(0);
  return readCsv('out', 'test-rows.csv').map((row: any) => [row.cp_row, row.cp_group, row.cp_lower, row.cp_upper]);
}

test('every spelling of a table gives the intervals of the clean file', () => {
  const clean = intervals(text(HEADER, asIs, ',', '\n'));
  expect(clean.length).toBeGreaterThan(50);
  for (const [name, content] of Object.entries(SPELLINGS)) expect(intervals(content), name).toEqual(clean);
});
