import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { serialRuntime } from '#electron/engine/runtime';
import { allRows, rowsWhere } from '#electron/engine/stats/rows';
import { ByteWriter } from '#electron/io/csv/byte-writer';
import { recordsCsv } from '#electron/io/csv/records-csv';
import { rowsCsv } from '#electron/io/csv/rows-csv';
import { load } from '../../support/files';

async function exported(loaded, style, results = [], rows = allRows(loaded.table.rows)) {
  const chunks = [];
  for await (const chunk of rowsCsv(loaded, rows, results, style, serialRuntime())) chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks).toString();
}

const numbers = (name, values) => ({ name, type: 'number', values: Float64Array.from(values) });

test('chosen rows come with their number, their cells as written, and their results', async () => {
  const loaded = await load('id,cp_lower,input_cp_lower\r\n007,1.50,"a,b"\r\n8,2,c\r\n\r\n9,0.12345678901234567890,NA');
  const results = [
    { name: 'cp_group', type: 'category', levels: ['site=a, b'], codes: Int32Array.of(0, -1) },
    numbers('cp_lower', [-Infinity, NaN]),
    numbers('cp_upper', [Infinity, -1.5]),
    { name: 'cp_note', type: 'text', bytes: Buffer.from('=é'), offsets: Uint32Array.of(0, 0, 3) },
  ];
  expect(await exported(loaded, 'comma', results, Int32Array.of(0, 2))).toBe(
    '\ufeffcp_row,id,input_input_cp_lower,input_cp_lower,cp_group,cp_lower,cp_upper,cp_note\n' +
      '1,007,1.50,"a,b","site=a, b",-Inf,Inf,\n' +
      "3,9,0.12345678901234567890,NA,,,-1.5,'=é\n",
  );
});

test.each([
  ['a;b\n1,50;x,y\n2;1,5 z', '1,1.50,"x,y"\n2,2,"1,5 z"', '1;1,50;x,y\n2;2;1,5 z'],
  ['a,b\n1.50,x;y\n.5,v1.2', '1,1.50,x;y\n2,.5,v1.2', '1;1,50;"x;y"\n2;,5;v1.2'],
  ['a;b\n1 234,50 €;5,0%\n-;−2 %', '1,1234.50,5.0%\n2,,-2%', '1;1234,50;5,0%\n2;;-2%'],
  ['a\tb\n1,286\t0.5\n< 0.1\t2', '1,1286,0.5\n2,< 0.1,2', '1;1286;0,5\n2;< 0.1;2'],
  ['a;b\n1,286;x', '1,"1,286",x', '1;1,286;x'],
])('numbers take the style’s mark and keep their digits; text is untouched: %j', async (content, comma, semicolon) => {
  const loaded = await load(content);
  expect(await exported(loaded, 'comma')).toBe(`\ufeffcp_row,a,b\n${comma}\n`);
  expect(await exported(loaded, 'semicolon')).toBe(`\ufeffcp_row;a;b\n${semicolon}\n`);
});

test('formulas are escaped in names and text, and never in numbers', async () => {
  const loaded = await load('=name,x\n"=1+1\n2",-1.5\n  @SUM(A1),-2\n+cmd,=A1\n-1,3');
  expect(await exported(loaded, 'comma')).toBe(
    `\ufeffcp_row,'=name,x\n1,"'=1+1\n2",-1.5\n2,'@SUM(A1),-2\n3,'+cmd,'=A1\n4,-1,3\n`,
  );
  expect(
    recordsCsv(
      ['-a', 'b'],
      [
        ['=x;y', -0.5],
        [null, Infinity],
      ],
      'semicolon',
    ),
  ).toBe(`\ufeff'-a;b\n"'=x;y";-0,5\n;Inf\n`);
});

test('results stay beside their rows across pieces', async () => {
  const loaded = await load(
    `n,pad\n${Array.from({ length: 9000 }, (_, row) => `${row},${'x'.repeat(300)}`).join('\n')}`,
  );
  const rows = rowsWhere(9000, (row) => row % 3 > 0);
  const texts = Array.from(rows, (row) => `t${1000 + (row % 9000)}`.slice(0, 5));
  const results = [
    numbers(
      'half',
      Array.from(rows, (row) => row / 2),
    ),
    { name: 'own', type: 'category', levels: Array.from({ length: 9000 }, (_, row) => `r${row}`), codes: rows.slice() },
    {
      name: 'text',
      type: 'text',
      bytes: Buffer.from(texts.join('')),
      offsets: Uint32Array.from({ length: rows.length + 1 }, (_, i) => 5 * i),
    },
  ];
  const { data } = Papa.parse<string[]>((await exported(loaded, 'comma', results, rows)).trim());
  expect(data.slice(1).map(([number, n, , ...rest]) => [number, n, ...rest].join())).toEqual(
    Array.from(rows, (row, place) => [row + 1, row, row / 2, `r${row}`, texts[place]].join()),
  );
});

test('every number is written in the shortest form that reads back exactly', () => {
  const rounded = fc.tuple(
    fc.double({ min: -1, max: 1, noNaN: true }),
    fc.integer({ min: 1, max: 17 }),
    fc.integer({ min: -6, max: 11 }),
    fc.integer(),
  );
  const values = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    rounded.map(([small, digits, power, whole]) =>
      Number((((small + whole) / 2 ** 31) * 10 ** power).toPrecision(digits)),
    ),
    fc.constantFrom(999_999_999.9999999, 0.9999999999999999, 99.99999999999999, 1e9, 1e-4, 100.00000001, -0),
  );
  const property = fc.property(values, (value) => {
    const out = new ByteWriter(Buffer.alloc(1), 'comma');
    out.number(value);
    return Buffer.from(out.written()).toString() === String(value);
  });
  expect(fc.check(property, { seed: 1, numRuns: 15_000 }).counterexample).toBeNull();
});

test.each([
  ['comma', '1,-Inf,1.5,-Inf\n2,+inf,-2,Inf'],
  ['semicolon', '1;-Inf;1,5;-Inf\n2;+inf;-2;Inf'],
  ['excel-comma', "1,'-Inf,1.5,−∞\n2,'+inf,-2,∞"],
  ['excel-semicolon', "1;'-Inf;1,5;−∞\n2;'+inf;-2;∞"],
])('infinity keeps its spelling, but for Excel starts no formula: %s', async (style, lines) => {
  const text = await exported(await load('a,b\n-Inf,1.5\n+inf,-2'), style, [
    numbers('cp_lower', [-Infinity, Infinity]),
  ]);
  expect(text.slice(text.indexOf('\n') + 1)).toBe(`${lines}\n`);
});
