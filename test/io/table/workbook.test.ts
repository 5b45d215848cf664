import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test, vi } from 'vitest';
import { serialRuntime } from '#electron/engine/runtime';
import { rowsCsv } from '#electron/io/csv/rows-csv';
import { load, refusal, valuesOf } from '../../support/files';
import { cellXml, workbook } from '../../support/workbooks';

vi.mock('#shared/limits', async (original) => ({
  LIMITS: { ...(await original<any>()).LIMITS, workbookBytes: 1_000_000 },
}));

const VISITS = [
  ['Visits'],
  [],
  ['code', 'dose', 'seen', 'smoker', 'note'],
  ['007', 1.286, { days: 45376 }, true, 'a, "b"\nc'],
  ['7', '#DIV/0!', { days: 45376.604166666664 }, false, null],
  ['8', 'traces', null, false, 'NA'],
  ['9', 2, null, false, 'd'],
];

test('the first sheet is read under the rules for text, with its own row numbers', async () => {
  const loaded = await load(workbook({ Visits: VISITS, Other: [['x'], [1]] }));
  expect(valuesOf(loaded)).toEqual({
    code: ['007', '7', '8', '9'],
    dose: [1.286, null, null, 2],
    seen: ['2024-03-25', '2024-03-25T14:30:00', null, null],
    smoker: ['TRUE', 'FALSE', 'FALSE', 'FALSE'],
    note: ['a, "b"\nc', null, null, 'd'],
  });
  expect(loaded.table.columns[1].question!.line).toBe(6);
  expect(loaded.notices[0].message).toContain('"Visits", one of 2');
  expect(loaded.dialect).toEqual({
    format: 'xlsx',
    sheet: 'Visits',
    sheets: ['Visits', 'Other'],
    decimal: '.',
    headerRow: 3,
  });
});

const sample = (name) => readFileSync(new URL(`../../fixtures/misread/${name}.xlsx`, import.meta.url));
const codes = ({ notices }) => notices.map(({ code }) => code);
const DATA = [
  ['site', 'x', 'y'],
  ['A', 1, 2],
  ['B', 3, 4],
];

describe('the sheet', () => {
  test.each([
    ['is empty', []],
    ['has a title alone', [['Audit of 2024']]],
    ['has lines of text', [['Audit of 2024'], ['Confidential'], ['See the next sheet'], ['Version 2']]],
    [
      'has labels beside values',
      [
        ['Study', 'Audit'],
        ['Version', 2],
        ['Rows', 2],
        ['Date', { days: 45376 }],
      ],
    ],
    [
      'explains the columns',
      [
        ['name', 'meaning', 'unit'],
        ['x', 'Dose', 'mg'],
        ['y', 'Weight', 'kg'],
      ],
    ],
  ])('with the table is read when the first %s', async (_, First) => {
    expect((await load(workbook({ First, Data: DATA }))).dialect.sheet).toBe('Data');
  });

  test('is not a hidden one, or one named as a cover, unless it is chosen', async () => {
    const content = workbook({ Old: DATA, 'Read me': DATA, Data: DATA }, { hidden: ['Old'] });
    expect((await load(content)).dialect.sheet).toBe('Data');
    expect((await load(content, { sheet: 'old' })).notices[0].message).toContain('hidden sheet "Old"');
  });

  test.each([[{ sheet: 'Cover' }], [{ sheet: 'Date' }], [{ headerRow: 9 }], [{ types: { z: 'number' } }]])(
    'can be chosen after a refusal under %j',
    async (options) => {
      const problem = await refusal(load(workbook({ Cover: [['Audit']], Data: DATA }), options));
      expect(problem).toMatchObject({ sheets: ['Cover', 'Data'], remedy: expect.stringContaining('import.sheet') });
    },
  );
});

describe('cells are read as a person sees them', () => {
  test('a merged cell fills its rows', async () => {
    const loaded = await load(sample('merged-group-cells'));
    expect(valuesOf(loaded).site).toEqual([...Array(30).fill('North'), ...Array(30).fill('South')]);
    expect(codes(loaded)).toEqual(['merged-cells']);
  });

  test('merged titles, headings and notes add no rows or names', async () => {
    const rows = [
      ['Audit'],
      ['site', 'Pressure'],
      [null, 'sys', 'dia'],
      ['A', 120, 80],
      ['B', 90],
      ['C', 110, 70],
      ['Source: the registry'],
    ];
    const merges = ['A1:C1', 'A2:A3', 'B2:C2', 'B5:C5', 'A7:C8'].map((range) => `<mergeCell ref="${range}"/>`);
    const loaded = await load(workbook({ rows }, { after: `<mergeCells>${merges.join('')}</mergeCells>` }));
    expect(valuesOf(loaded)).toEqual({ site: ['A', 'B', 'C'], sys: [120, 90, 110], dia: [80, 90, 70] });
  });

  test.each(['formulas-stored-as-zero', 'formulas-never-calculated'])('%s gives no values', async (name) => {
    const loaded = await load(sample(name));
    expect(valuesOf(loaded).pred).toEqual(Array(60).fill(null));
    expect(loaded.table.columns.flatMap(({ question }) => question ?? [])).toMatchObject([
      { code: 'formulas-not-calculated', column: 'pred', line: 2, remedy: expect.stringContaining('recalculate') },
    ]);
  });

  test('a calculated 0 is a value, and an uncalculated total spoils no column', async () => {
    const rows = (last) => [
      ['k', 'x'],
      ['a', { formula: '1-1', value: 0 }],
      ['b', { formula: '1*2', value: last }],
      ['Total', { formula: 'SUM(B2:B3)' }],
    ];
    const awaiting = await load(workbook({ Data: rows(2) }, { book: '<calcPr fullCalcOnLoad="1"/>' }));
    expect(valuesOf(awaiting).x).toEqual([0, 2]);
    expect(awaiting.table.columns[1].question).toBeUndefined();
    expect(valuesOf(await load(workbook({ Data: rows(0) }))).x).toEqual([0, 0]);
  });

  test('durations are hours', async () => {
    const loaded = await load(sample('durations'));
    expect(valuesOf(loaded).wait.reduce((sum, hours) => sum + hours) / 60).toBe(31);
    expect(codes(loaded)).toEqual(['durations']);
  });

  test.each(['UTC', 'America/Los_Angeles', 'Pacific/Kiritimati'])('dates are the same in %s', async (zone) => {
    vi.stubEnv('TZ', zone);
    expect(valuesOf(await load(sample('dates-from-1904'))).when[0]).toBe('2024-03-25');
    for (const book of ['', '<workbookPr date1904="1"/>']) {
      const content = workbook({ Data: [['when'], [{ iso: '2024-03-10T02:30:00' }]] }, { book });
      expect(valuesOf(await load(content)).when).toEqual(['2024-03-10T02:30:00']);
    }
    vi.unstubAllEnvs();
  });

  test.each([
    ['00000', 2134, '02134'],
    ['00000', 90210, 90210],
    ['000\\-00', 1234, '012-34'],
    ['0.0&quot; days&quot;', 2.25, 2.25],
    ['mmm\\ yy', 45376, '2024-03-25'],
    [31, 45376, '2024-03-25'],
    [22, 59, '1900-02-28'],
    [22, -1, '1899-12-29'],
    [20, 0.604166666666667, 14.5],
    [20, 45376.5, '2024-03-25T12:00:00'],
    [46, 1.5, 36],
    [9, 0.07, 0.07],
  ])('the format %s makes %d into %j', async (format, value, expected) => {
    expect(
      valuesOf(
        await load(
          workbook({
            Data: [
              ['k', 'x'],
              ['a', { format, value }],
            ],
          }),
        ),
      ).x,
    ).toEqual([expected]);
  });

  test('percentages are fractions with a notice, or as shown on request', async () => {
    const content = workbook({ Data: [['p'], [{ format: 9, value: 0.07 }], [{ format: '[Red]0.0%', value: 0.575 }]] });
    expect(codes(await load(content))).toEqual(['stored-percentages']);
    expect(valuesOf(await load(content, { percentAsFraction: false })).p).toEqual([7, 57.5]);
  });

  test('every error is missing among numbers, and hidden rows are read with a notice', async () => {
    const cells = ['x', 1, '#SPILL!', '#N/A', 2];
    const xml = cells.map((cell, i) => `<row r="${i + 1}" hidden="${+(i === 4)}">${cellXml(cell, `A${i + 1}`)}</row>`);
    const loaded = await load(workbook({ Data: xml.join('') }));
    expect(valuesOf(loaded).x).toEqual([1, null, null, 2]);
    expect(codes(loaded)).toEqual(['hidden-rows', 'missing-marks']);
  });
});

test('an export has the cells as they were read', async () => {
  const loaded = await load(
    workbook({
      Data: [
        ['code', 'x'],
        [{ format: '00000', value: 7 }, 1.286],
        ['a, b', '0,5'],
      ],
    }),
  );
  let text = '';
  for await (const chunk of rowsCsv(loaded, Int32Array.of(0, 1), [], 'comma', serialRuntime()))
    text += Buffer.from(chunk).toString();
  expect(text.trim()).toBe('cp_row,code,x\n1,00007,1.286\n2,"a, b",0.5');
});

test('a stored number is the same under any decimal mark, even beside text', async () => {
  const content = workbook({
    Data: [
      ['a', 'b'],
      [1.286, '0,5'],
      [2.125, '1,5'],
      [3, 2.5],
    ],
  });
  expect(valuesOf(await load(content))).toEqual({ a: [1.286, 2.125, 3], b: [0.5, 1.5, 2.5] });
  expect(valuesOf(await load(content, { decimal: '.' })).a).toEqual([1.286, 2.125, 3]);
});

test.each([
  ['inflates past the limit', workbook({ Data: ' '.repeat(2_000_000) }), 'workbook-too-large'],
  [
    'has one far-off cell',
    workbook({ Data: `<row r="1048576">${cellXml(1, 'ZZ1048576')}</row>` }),
    'workbook-too-large',
  ],
  ['has an impossible row', workbook({ Data: '<row r="9e9"></row>' }), 'workbook-too-large'],
  [
    'links every cell',
    workbook({ DATA }, { after: '<hyperlinks><hyperlink ref="A1:XFD1048576"/></hyperlinks>' }),
    'workbook-too-large',
  ],
  ['is too wide', workbook({ Data: `<row r="1">${cellXml(1, 'XFD1')}</row>` }), 'too-many-columns'],
  ['is cut short', workbook({ Visits: VISITS }).subarray(0, 700), 'damaged-workbook'],
  ['holds broken XML', workbook({ Data: '<row r="1"><c r="A1"><v>x</v></c></row>' }), 'damaged-workbook'],
  ['is some other zip', zipSync({ 'data.csv': strToU8('a\n1') }), 'not-a-table'],
])('a workbook that %s is refused', async (_, content, code) => {
  expect(await refusal(load(content))).toMatchObject({ code });
});
