import { readdirSync, readFileSync } from 'node:fs';
import { read, utils } from '@e965/xlsx';
import { strFromU8, unzipSync } from 'fflate';
import Papa from 'papaparse';
import { expect, test, vi } from 'vitest';
import { serialRuntime } from '#electron/engine/runtime';
import { rowsSheet } from '#electron/io/workbook/rows-sheet';
import { resultsWorkbook } from '#electron/workers/results-workbook';
import { load } from '../../support/files';
import { everyTaskRecords, RECIPES } from '../../support/recipes';
import { scratch, serialSession } from '../../support/sessions';

vi.mock('#electron/io/workbook/sheet', async (original) => ({
  EXCEL: { ...(await original<any>()).EXCEL, rows: 1000 },
}));

function sheetsOf(bytes): Record<string, any[][]> {
  const { Sheets } = read(bytes, { dense: true });
  return Object.fromEntries(
    Object.entries(Sheets).map(([name, sheet]) => [name, utils.sheet_to_json(sheet, { header: 1, defval: '' })]),
  );
}

async function written(header, records) {
  const cautions = [];
  const chunks = [];
  const sheet = () => ({ header, rowCount: records.length, rows: (start, end) => records.slice(start, end) });
  const table = { file: 'rows.csv', csv: () => '', sheet };
  for await (const chunk of resultsWorkbook([table], cautions, serialRuntime())) chunks.push(chunk);
  const bytes = Buffer.concat(chunks);
  return { cautions, sheets: sheetsOf(bytes), xml: strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml']) };
}

test.each([undefined, 150])('each CSV file has a sheet with the same values, with minCell %s', async (minCell) => {
  const files = scratch();
  const session = serialSession();
  const data = files.writeCsv('data.csv', everyTaskRecords(400, 1));
  await session.run({ data, newData: data, settings: RECIPES.supplied });
  const request = { of: 'run', folder: files.path('out'), formats: ['csv', 'xlsx'] } as any;
  const exported = await session.exportResults({ ...request, csvStyle: 'comma', report: { minCell } });
  expect(await session.exportNames(request)).toEqual(exported.files);
  const sheets = sheetsOf(readFileSync(files.path('out', 'results.xlsx')));
  const names = readdirSync(files.path('out')).filter((name) => name.endsWith('.csv'));
  expect(
    Object.keys(sheets)
      .map((name) => `${name}.csv`)
      .sort(),
  ).toEqual(names);
  for (const [name, cells] of Object.entries(sheets)) {
    const { data: csv } = Papa.parse(files.read('out', `${name}.csv`), { delimiter: ',', skipEmptyLines: true });
    expect(cells.map((row) => row.map(String))).toEqual(csv);
  }
  expect(sheets.groups.flat().includes('withheld')).toBe(minCell !== undefined);
});

test('text stays text, and no value breaks the file', async () => {
  const texts = ['=1+1', '@A1', '007', '1234567890123456', 'a<b>&"c"', 'bell\x07', '_x0041_', ' two\nlines ', '😀'];
  const numbers = [0.1 + 0.2, 1e-300, Infinity, -Infinity, NaN, null];
  const { sheets, xml } = await written(
    ['=name', 'n'],
    [...texts, ...numbers].map((cell, row) => [cell, row]),
  );
  expect(sheets.rows.map(([cell]) => cell)).toEqual(['=name', ...texts, 0.1 + 0.2, 1e-300, 'Inf', '-Inf', '', '']);
  expect(xml).toContain('state="frozen"');
  expect(xml).not.toContain('\x07');
});

test('dates are days since 1900, and those that Excel lacks are text', async () => {
  const dates = ['2024-03-25', '2024-03-25T06:00Z', '1899-12-31'].map((text) => [new Date(text)]);
  const { xml } = await written(['day'], dates);
  expect(xml).toMatch(/<v>45376<.*<v>45376.25<.*>1899-12-31<\/t>/);
});

test('input cells are typed as their column was read', async () => {
  const loaded = await load('dose;code;day;share\n1,5;007;25/03/2024;12%\nNA;010;;7%\n');
  expect(rowsSheet(loaded, Int32Array.of(0, 1), []).rows(0, 2)).toEqual([
    [1, 1.5, '007', new Date('2024-03-25'), '12%'],
    [2, 'NA', '010', '', '7%'],
  ]);
});

test('rows past the end of a sheet go on in the next, long text is cut, and both are said', async () => {
  const records = Array.from({ length: 2001 }, (_, row) => [row, row === 5 ? '😀'.repeat(20_000) : 'a']);
  const { sheets, cautions } = await written(['n', 'note'], records);
  expect(Object.keys(sheets)).toEqual(['rows', 'rows (2)', 'rows (3)']);
  expect(Object.values(sheets).flatMap((rows) => rows.slice(1).map(([n]) => n))).toEqual([...records.keys()]);
  expect(sheets.rows[6][1]).toBe(`${'😀'.repeat(16_383)}…`);
  expect(cautions).toEqual([expect.stringContaining('over 3 sheets'), expect.stringContaining('1 cell is cut')]);
});
