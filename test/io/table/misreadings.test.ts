import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { useNumbers } from '#electron/engine/data/columns';
import { describeTable } from '#electron/io/table/describe-table';
import { columnMeanings } from '#shared/analysis/import';
import { load, refusal, valuesOf } from '../../support/files';

const sample = (name) => readFileSync(new URL(`../../fixtures/misread/${name}.csv`, import.meta.url));
const codes = ({ notices }) => notices.map(({ code }) => code);
const levels = (loaded, name) =>
  Object.fromEntries(describeTable(loaded).columns.find((column) => column.name === name)!.levels!);

const HEADER = 'id,site,age,weight';
const ROWS = Array.from({ length: 12 }, (_, row) => `P${row},${row % 2 ? 'North' : 'South'},${40 + row},${70.5 + row}`);
const file = (above, below) => [HEADER, ...above, ...ROWS, ...below].join('\n');

describe('rows that are not data', () => {
  test('a survey’s descriptions are skipped', async () => {
    const loaded = await load(sample('survey-description-rows'));
    expect(levels(loaded, 'site')).toEqual({ North: 30, South: 30 });
    expect(loaded.notices).toEqual([{ code: 'description-row', message: expect.stringContaining('lines 2 and 3') }]);
  });

  test.each([
    [['-,-,-,-'], [], 'units-row'],
    [['---,------,---,---'], [], 'units-row'],
    [['text,text,years,kg'], [], 'units-row'],
    [['Patient number,Clinic,Age at entry,Body weight', '-,-,years,kg'], [], 'description-row'],
    [[], ['Source: Hospital records'], 'note-row'],
    [[], ['Source: Hospital records, 2024'], 'note-row'],
    [[], ['Source: Hospital records,,,', 'Provisional,,,'], 'note-row'],
    [[], ['* estimated', '† died'], 'note-row'],
    [[], ['Weights were measured without shoes,,,'], 'note-row'],
    [[], ['', 'Confidential'], 'note-row'],
    [[], ['(12 rows affected)'], 'note-row'],
    [[], ['```'], 'note-row'],
    [[], ['Total,,546,912', '', 'Note: provisional'], 'totals-row'],
    [[], [',Total (n = 12),546,912'], 'totals-row'],
    [[], ['N,,12,12', 'Mean,,45.5,76', 'SD,,3.6,3.6', 'Min,,40,70.5', 'Max,,51,81.5'], 'totals-row'],
    [[], [',,546,912'], 'totals-row'],
    [[], ['All sites,,546,912'], 'totals-row'],
  ])('%j above and %j below are skipped', async (above, below, code) => {
    const loaded = await load(file(above, below));
    expect(valuesOf(loaded)).toEqual(valuesOf(await load(file([], []))));
    expect(codes(loaded)).toContain(code);
  });

  test.each([
    [['P99,West,refused,not done'], []],
    [['Ann,North,refused,not done'], []],
    [['Ann,West,refused,refused'], []],
    [['Ann,West,<18,not done'], []],
    [['NA,NA,NA,NA'], []],
    [[], ['P99,,,']],
    [[], [',North,,']],
    [[], ['Max,North,50,80']],
    [[], ['Max,,50,80']],
    [[], ['Note: moved,West,50,80']],
    [[], ['St Mary of the Lake,West,,']],
    [[], [',,50,80']],
    [[], ['', 'P99,West,50,80']],
  ])('%j above and %j below are data', async (above, below) => {
    expect((await load(file(above, below))).table.rows).toBe(13);
  });

  test('no row of an ordinary table is skipped, however its cells are missing', async () => {
    const cell = (values) => fc.constantFrom(...values, '', 'NA');
    const row = fc.tuple(
      cell(['North', 'South', 'Royal Free Hospital']),
      cell(['40', '7', 'refused']),
      cell(['1.5', '<0.1']),
    );
    await fc.assert(
      fc.asyncProperty(row, row, async (first, last) => {
        const content = file([`P50,${first.join()}`], [`P51,${last.join()}`]);
        expect((await load(content)).table.rows).toBe(14);
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  test('a level called Total is kept, with a notice', async () => {
    const loaded = await load('k,x\nPartial,1\nPartial,2\nTotal,3\nTotal,4');
    expect([loaded.table.rows, codes(loaded)]).toEqual([4, ['totals-kept']]);
  });

  test('a last line that was cut short is still an error', async () => {
    expect(await refusal(load(file([], ['P12,Nor'])))).toMatchObject({ code: 'short-row', line: 14 });
  });

  test('all can be kept on request', async () => {
    expect((await load(file(['-,-,-,-'], ['Total,,546,912']), { keepAllRows: true })).table.rows).toBe(14);
  });
});

describe('codes', () => {
  test('250.1 and 250.10 are two diagnoses', async () => {
    expect(levels(await load(sample('diagnosis-codes')), 'dx')).toEqual({ '250.1': 30, '250.10': 30, '401.9': 30 });
    expect(valuesOf(await load('icd9\n250.00\n250.0\n401.9')).icd9).toEqual(['250.00', '250.0', '401.9']);
  });

  test('under a name that does not tell, both readings are offered', async () => {
    const content = `g\n${'1.1\n1.10\n'.repeat(5)}`;
    const { question } = (await load(content)).table.columns[0];
    const answers = await Promise.all(question!.fixes!.map(({ settings }) => load(content, settings.import)));
    expect(answers.map((loaded) => levels(loaded, 'g'))).toEqual([{ '1.1': 5, '1.10': 5 }, { '1.1': 10 }]);
    expect(answers[1].table.columns[0].question).toBeUndefined();
  });

  test('a measurement is a number however many zeros end it', async () => {
    const cells = Array.from({ length: 200 }, (_, row) => (5 + (row % 25) / 10).toFixed(1 + (row % 2)));
    const [column] = (await load(`glucose\n${cells.join('\n')}`)).table.columns;
    expect([column.type, column.question]).toEqual(['number', undefined]);
  });

  test('a few numbers of 16 digits don’t make a measurement an id', async () => {
    expect(valuesOf(await load('y\n5\n1000000000000000\n7')).y).toEqual([5, 1e15, 7]);
  });

  test('numbers of 16 digits are text, but can be an outcome', async () => {
    const { table } = await load('y\n1000000000000001\n1000000000000002');
    expect(table.columns[0].type).toBe('category');
    expect([...useNumbers(table, 'y', 'target').values]).toEqual([1e15 + 1, 1e15 + 2]);
  });
});

describe('what the user says of a mark', () => {
  test('NA is offered as a level, and kept as one', async () => {
    const { marks } = (await load(sample('na-is-a-level'))).notices.find(({ code }) => code === 'missing-labels')!;
    const loaded = await load(sample('na-is-a-level'), { notMissing: marks });
    expect(levels(loaded, 'region')).toEqual({ AS: 30, EU: 30, NA: 30 });
    expect(codes(loaded)).not.toContain('missing-labels');
  });

  test('it stays missing among numbers', async () => {
    expect(valuesOf(await load('r,x\nNA,NA\nEU,2', { notMissing: ['NA'] }))).toEqual({ r: ['NA', 'EU'], x: [null, 2] });
  });

  test('words take their values among numbers only', async () => {
    const content = 'iron;note\n0,5;traces\nTraces;traces\n<0,1;none\n2;traces\n3;traces';
    expect((await load(content)).table.columns[0].question!.words).toEqual(['Traces', '<0,1']);
    const loaded = await load(content, { wordValues: { traces: 0.01, '< 0,1': 0.05 } });
    expect(valuesOf(loaded).iron).toEqual([0.5, 0.01, 0.05, 2, 3]);
    expect(levels(loaded, 'note')).toEqual({ traces: 4, none: 1 });
    expect(loaded.table.columns[0].question).toBeUndefined();
    expect(loaded.notices.map(({ message }) => message)).toContain(
      'As asked, read "Traces" as 0.01 and "<0,1" as 0.05 in "iron".',
    );
  });

  test('a missing mark matches with any last zeros', async () => {
    expect(valuesOf(await load('x\n-99.90\n1', { missing: ['-99.9'] })).x).toEqual([null, 1]);
  });

  test('meanings carry over to a new file, and its layout does not', () => {
    const meanings = { notMissing: ['NA'], wordValues: { traces: 0 } };
    expect(columnMeanings({ ...meanings, sheet: 'Data', rowNames: true, keepAllRows: true })).toEqual(meanings);
  });
});

describe('row names over a blank last column', () => {
  test('are known by R’s quotation marks', async () => {
    expect(valuesOf(await load('"a","b"\n"1",5,\n"2",7,'))).toEqual({ column_1: [1, 2], a: [5, 7], b: [null, null] });
  });

  test.each(['a,b\n1,5,\n2,7,', '"a","b"\n"Fiat",5,\n"Volvo",7,'])('are asked about in %j', async (content) => {
    const { fixes } = await refusal(load(content));
    const [named, unnamed] = await Promise.all(fixes!.map(({ settings }) => load(content, settings.import)));
    expect([valuesOf(named).a, valuesOf(unnamed).b]).toEqual([
      [5, 7],
      [5, 7],
    ]);
  });

  test('are not suspected under an id', async () => {
    expect(valuesOf(await load('id,b\n1,5,\n2,7,')).b).toEqual([5, 7]);
  });
});
