import fc from 'fast-check';
import { expect, test } from 'vitest';
import { serialRuntime } from '#electron/engine/runtime';
import { guessSettings } from '#electron/engine/guess/settings';
import { allRows } from '#electron/engine/stats/rows';
import { rowsCsv } from '#electron/io/csv/rows-csv';
import { classify } from '#electron/io/table/cells/classify';
import { numberValue } from '#electron/io/table/cells/number';
import { NOT_PLAIN, readPlainNumber } from '#electron/io/table/cells/plain-number';
import { describeTable } from '#electron/io/table/describe-table';
import { conflictsOf } from '#shared/analysis/compatibility';
import { settingsSchema } from '#shared/analysis/schema';
import { attempt } from '#shared/problem';
import { load, valuesOf } from '../../support/files';

const runs = (numRuns) => ({ seed: 1, numRuns });
const madeOf = (parts, maxLength) =>
  fc.array(fc.constantFrom(...parts), { maxLength, size: 'max' }).map((drawn) => drawn.join(''));

async function exported(loaded, style) {
  const chunks = [];
  for await (const chunk of rowsCsv(loaded, allRows(loaded.table.rows), [], style, serialRuntime()))
    chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks);
}

const CELLS = {
  fraction: fc.double({ min: -1e9, max: 1e9, noNaN: true }).map((value) => value + 0),
  rounded: fc.integer({ min: -1e7, max: 1e7 }).map((value) => value / 1000),
  whole: fc.integer(),
  label: fc.constantFrom('Genève', 'a,b', 'x;y', 'p|q', 'say "no"', 'two\nlines', 'None', "5'11", 'tab\there'),
  code: fc.constantFrom('007', '0420', '12345678901234567890'),
  date: fc.integer({ min: 0, max: 20_000 }).map((day) => new Date(day * 864e5).toISOString().slice(0, 10)),
};

/** The first column is never missing, and settles the decimal mark. */
const tables = fc
  .tuple(
    fc.array(fc.constantFrom(...Object.values<any>(CELLS)), { minLength: 2, maxLength: 5 }),
    fc.integer({ min: 2, max: 12 }),
  )
  .chain(([kinds, rows]) =>
    fc
      .tuple(...kinds.map((cells) => fc.array(fc.option(cells), { minLength: rows, maxLength: rows })))
      .map((columns) => ({
        key: Array.from({ length: rows }, (_, row) => row + 0.5),
        ...Object.fromEntries(columns.map((cells, i) => [`col ${i}`, cells])),
      })),
  );

const dialects = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '|'),
  decimal: fc.constantFrom('.', ','),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  encoding: fc.constantFrom('utf8', 'bom', 'utf16le', 'latin1'),
  missing: fc.constantFrom('', 'NA', 'N/A', 'NULL', '?'),
  above: fc.constantFrom('', '\n\n', 'Export of today\n', 'Clinic, Ltd\n\n'),
  rowNames: fc.constantFrom('none', 'pandas', 'R'),
  padding: fc.constantFrom('', ' '),
  quoteAll: fc.boolean(),
  trailing: fc.boolean(),
});

function written(
  table,
  { delimiter, decimal, lineEnd, encoding, missing, above, rowNames, padding, quoteAll, trailing },
) {
  const field = (value) => {
    const text = typeof value === 'number' ? String(value).replace('.', decimal) : (value ?? missing);
    return quoteAll || text.includes(delimiter) || /["\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const line = (cells) => cells.map(field).join(delimiter + padding) + (trailing && rowNames !== 'R' ? delimiter : '');
  const header = line([...(rowNames === 'pandas' ? [''] : []), ...Object.keys(table)]);
  const rows = table.key.map((_, row) =>
    line([...(rowNames === 'none' ? [] : [row]), ...Object.values<any>(table).map((cells) => cells[row])]),
  );
  const text = above + [header, ...rows].join(lineEnd);
  return encoding === 'bom' || encoding === 'utf16le'
    ? Buffer.from(`\ufeff${text}`, encoding === 'bom' ? 'utf8' : encoding)
    : Buffer.from(text, encoding);
}

test('any table in any dialect reads back the same, and again from its export', async () => {
  const property = fc.asyncProperty(
    tables,
    dialects,
    fc.constantFrom('comma', 'semicolon'),
    async (table, dialect, style) => {
      // Row names over a blank last column can't be told from a trailing separator.
      fc.pre(dialect.rowNames !== 'R' || dialect.missing !== '' || Object.values<any>(table).at(-1).some(Boolean));
      const loaded = await load(written(table, dialect));
      const { column_1: _rowNames, ...values } = valuesOf(loaded);
      expect(values).toEqual(table);
      expect(loaded.table.columns.filter(({ question }) => question)).toEqual([]);
      expect(valuesOf(await load(await exported(loaded, style)))).toMatchObject(table);
    },
  );
  await fc.assert(property, runs(200));
});

test('the quick reading of a number is the careful one', () => {
  const cells = fc.oneof(
    madeOf([...'0011223456789999.,- e'], 22),
    CELLS.fraction.map(String),
    CELLS.rounded.map(String),
  );
  const values = new Float64Array(1);
  let plain = 0;
  const property = fc.property(cells, fc.constantFrom('.', ','), (text, mark) => {
    const kind = readPlainNumber(text, mark.charCodeAt(0), values, 0);
    if (kind === NOT_PLAIN) return true;
    plain++;
    const cell = classify(text.trim(), [], false);
    return kind === cell.kind && Object.is(values[0], numberValue(cell.number!, mark, false));
  });
  fc.assert(property, runs(10_000));
  expect(plain).toBeGreaterThan(2500);
});

test('any text gives a named problem, or a table that can be described, guessed at and exported', async () => {
  const parts = [
    ...',,,;;\t|\n\n\n\r"" .-0112359e%$/=aé\ufeff\u00a0\v',
    'NA',
    '\r\n',
    'sep=',
    '2024-01-31',
    '1e999',
    'y',
    'pred',
    'sex',
    'Total',
  ];
  let read = 0;
  const texts = fc.oneof(
    madeOf(parts, 30),
    fc
      .array(
        madeOf(
          parts.filter((part) => !/[,\r\n]/.test(part)),
          3,
        ),
        { minLength: 9, maxLength: 9 },
      )
      .map((cells) => cells.map((cell, i) => cell + (i % 3 === 2 ? '\n' : ',')).join('')),
  );
  const property = fc.asyncProperty(texts, async (text) => {
    const outcome = await attempt(() => load(text));
    if (!outcome.ok) return void expect(outcome.problem.remedy).toBeTruthy();
    read++;
    const { table } = outcome.value;
    expect(
      table.columns.some((column) => 'values' in column && column.values.some((value) => Math.abs(value) === Infinity)),
    ).toBe(false);
    const guess = guessSettings(describeTable(outcome.value));
    expect(conflictsOf(settingsSchema.parse(guess))).toEqual([]);
    const again = await load(await exported(outcome.value, 'comma'), { headerRow: 1, delimiter: ',' });
    expect(again.table.columns).toHaveLength(table.columns.length + 1);
  });
  await fc.assert(property, runs(500));
  expect(read).toBeGreaterThan(150);
});
