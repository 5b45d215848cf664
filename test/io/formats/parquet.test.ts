import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { writtenCells } from '#electron/io/table/written-cells';
import { load, refusal, valuesOf } from '../../support/files';
import { exportCsv, scratch, serialSession } from '../../support/sessions';

const FOLDER = 'test/fixtures/formats';
const fixture = (name) => readFileSync(`${FOLDER}/${name}`);
const SAME_TABLE = readdirSync(FOLDER).filter((name) => /^(pyarrow|polars)-/.test(name));

async function resultsOf(content) {
  const files = scratch();
  const session = serialSession();
  const model = { kind: 'supplied', prediction: 'prediction' } as const;
  const settings = { task: 'regression', target: 'y', model, groups: ['smoker'], alpha: 0.3 } as any;
  await session.run({ data: files.write('data', content), settings });
  await exportCsv(session, 'run', files.path('out'));
  const rows = files.readCsv('out', 'test-rows.csv');
  const results = rows.map((row) => Object.entries(row).filter(([name]) => /^(cp_|id$|fee$|code$)/.test(name)));
  return { results, groups: files.read('out', 'groups.csv') };
}

test.each(SAME_TABLE)('%s is read as the same table in CSV is', async (name) => {
  const [parquet, csv] = await Promise.all([name, 'visits.csv'].map((file) => load(fixture(file))));
  expect(parquet.table.columns).toEqual(csv.table.columns);
  expect(parquet.notices).toEqual(csv.notices);
});

test('CSV, gzipped CSV and Parquet give the same results', async () => {
  const expected = await resultsOf(fixture('visits.csv'));
  expect(expected.results.length).toBeGreaterThan(10);
  for (const content of [
    gzipSync(fixture('visits.csv')),
    fixture('pyarrow-snappy.parquet'),
    fixture('polars-zstd.parquet'),
  ])
    expect(await resultsOf(content)).toEqual(expected);
});

test('every stored digit is kept, no row or name is guessed away, and nested columns are named', async () => {
  const loaded = await load(fixture('unusual.parquet'));
  expect(Object.keys(valuesOf(loaded))).toEqual(['2024', 'unsigned', 'exact', 'zoned', 'clock', 'label']);
  expect(writtenCells(loaded, [0, 1, 2])).toEqual([
    ['1.286', '18446744073709551615', '-0.05', '1969-12-31T23:59:59.999', '10:30:00', 'two\nlines'],
    ['', '9223372036854775809', '12345678901234567890.10', '2024-03-25T10:00:00', '00:00:00', '=1+1'],
    ['2.5', '', '', '', '', 'Total'],
  ]);
  expect([...loaded.table.lines]).toEqual([1, 2, 3]);
  expect(loaded.notices[0]).toEqual({ code: 'nested-columns', message: expect.stringContaining('"tags" and "place"') });
  expect(await refusal(load(fixture('nested.parquet')))).toMatchObject({ code: 'only-nested-columns' });
});

test('options meant for a text file change no stored number or name', async () => {
  const loaded = await load(fixture('unusual.parquet'), { decimal: ',', delimiter: ';', headerRow: 3, rowNames: true });
  expect(valuesOf(loaded)['2024']).toEqual([1.286, null, 2.5]);
});

test.each([
  ['default', {}],
  ['unnamed', { column_1: [7, 2, 40] }],
  ['named', { patient: ['a', 'b', 'c'] }],
  ['range', { patient: [10, 12, 14] }],
])('a %s index of pandas comes first, if it says anything', async (kind, index) => {
  const loaded = await load(fixture(`pandas-${kind}.parquet`));
  expect(Object.entries(valuesOf(loaded))).toEqual(Object.entries({ ...index, dose: [1.5, 2.5, 4] }));
  if (kind === 'unnamed') expect(loaded.table.columns[0].idLike).toBe(true);
});

test('a file that is cut short, or fails a checksum, is refused by name', async () => {
  const whole = fixture('pyarrow-checksums.parquet');
  const cut = [10, 1000, whole.length - 1].map((length) => whole.subarray(0, length));
  const holed = Buffer.concat([whole.subarray(0, 500), whole.subarray(600)]);
  const changed = Buffer.from(whole);
  changed[100] ^= 1;
  for (const content of [...cut, holed, changed])
    expect(await refusal(load(content))).toMatchObject({
      code: 'damaged-file',
      message: expect.stringMatching(/^data.csv .*Parquet/),
    });
});
