import { strToU8, zipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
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

test('another sheet can be chosen, and is offered when the first is empty', async () => {
  const content = workbook({ Cover: [], Data: [['x'], [1]] });
  const problem = await refusal(load(content));
  expect(valuesOf(await load(content, problem.fixes![0].settings.import))).toEqual({ x: [1] });
  expect(await refusal(load(content, { sheet: 'Date' }))).toMatchObject({ code: 'unknown-sheet', key: 'import.sheet' });
});

test('text with decimal commas never changes a true number', async () => {
  const content = workbook({
    Data: [
      ['a', 'b'],
      [1.286, '0,5'],
      [2.125, '1,5'],
    ],
  });
  expect(valuesOf(await load(content)).a).toEqual([1.286, 2.125]);
  expect(valuesOf(await load(content, { decimal: ',' }))).toEqual({ a: [1.286, 2.125], b: [0.5, 1.5] });
});

test.each([
  ['inflates past the limit', workbook({ Data: ' '.repeat(2_000_000) }), 'workbook-too-large'],
  [
    'has one far-off cell',
    workbook({ Data: `<row r="1048576">${cellXml(1, 'ZZ1048576')}</row>` }),
    'workbook-too-large',
  ],
  ['has an impossible row', workbook({ Data: '<row r="9e9"></row>' }), 'workbook-too-large'],
  ['is too wide', workbook({ Data: `<row r="1">${cellXml(1, 'XFD1')}</row>` }), 'too-many-columns'],
  ['is cut short', workbook({ Visits: VISITS }).subarray(0, 700), 'damaged-workbook'],
  ['holds broken XML', workbook({ Data: '<row r="1"><c r="A1"><v>x</v></c></row>' }), 'damaged-workbook'],
  ['is some other zip', zipSync({ 'data.csv': strToU8('a\n1') }), 'not-a-table'],
])('a workbook that %s is refused', async (_, content, code) => {
  expect(await refusal(load(content))).toMatchObject({ code });
});
