import { expect, test } from 'vitest';
import { randomStream } from '#electron/engine/stats/random';
import { createRowGrid } from '#electron/engine/data/row-grid';
import { rowsWhere } from '#electron/engine/stats/rows';
import { tableOf } from '../../support/tables';

const random = randomStream(1, 'row-grid');
const pick = (values) => values[Math.floor(random() * values.length)];

const RECORDS = Array.from({ length: 1500 }, () => ({
  x: pick([null, 0, -0, 1, -1, 1 + 2 ** -40, -1 - 2 ** -40, 1e300, random() - 0.5]),
  site: pick([null, 'site 2', 'site 10', 'Site 3']),
}));
const ROWS = rowsWhere(RECORDS.length, (row) => row % 3 > 0);
const NOTES = Array.from(ROWS, () =>
  pick(['', 'a', 'B', 'same start ', `same start ${pick([...'aBc'])}`, `id${random()}`]),
);

function grid() {
  const offsets = new Uint32Array(NOTES.length + 1);
  NOTES.forEach((note, place) => (offsets[place + 1] = offsets[place] + note.length));
  const results = [
    { name: 'cp_upper', type: 'number', values: Float64Array.from(ROWS, (row) => (row % 7 ? -row : Infinity)) },
    { name: 'cp_note', type: 'text', bytes: new TextEncoder().encode(NOTES.join('')), offsets },
  ] as const;
  return createRowGrid(
    tableOf(RECORDS),
    ROWS,
    [...results],
    ([[, level]]) =>
      (place) =>
        RECORDS[ROWS[place]].site === level,
  );
}

const ALL = { start: 0, count: 1000 };
const PLAIN = grid().page(ALL).rows as any[][];

test('a page holds the row number, the input and the results', () => {
  const { columns, total, rows } = grid().page({ start: 998, count: 5 });
  expect(columns.map(({ name }) => name)).toEqual(['cp_row', 'x', 'site', 'cp_upper', 'cp_note']);
  expect(total).toBe(1000);
  expect(rows).toEqual(
    [1498, 1499].map((row, i) => [
      row + 1,
      RECORDS[row].x,
      RECORDS[row].site,
      row % 7 ? -row : Infinity,
      NOTES[998 + i] || null,
    ]),
  );
});

test.each<[string, number, (cell: any) => unknown]>([
  ['cp_row', 0, Number],
  ['x', 1, Number],
  ['site', 2, (site) => Number(site.slice(5))],
  ['cp_upper', 3, Number],
  ['cp_note', 4, (note) => note.toLowerCase()],
])('sorting by %s keeps ties in the file’s order and puts missing values last', (column, place, key) => {
  const shown = grid();
  for (const descending of [false, true]) {
    const present = PLAIN.filter((row) => row[place] !== null).sort((a, b) => {
      const [first, second] = (descending ? [b, a] : [a, b]).map((row) => key(row[place]) as number);
      return first < second ? -1 : Number(first > second);
    });
    expect(shown.page({ ...ALL, sort: { column, descending } }).rows).toEqual([
      ...present,
      ...PLAIN.filter((row) => row[place] === null),
    ]);
  }
});

test('filters, a group and a sort combine, and each can be lifted', () => {
  const shown = grid();
  const filters = [
    { column: 'x', min: 0, max: 1 },
    { column: 'cp_note', contains: 'START' },
  ];
  const expected = PLAIN.filter(
    ([, x, site, , note]) => x !== null && x >= 0 && x <= 1 && note?.includes('start') && site === 'site 2',
  );
  const page = shown.page({
    ...ALL,
    filters,
    group: [['site', 'site 2']],
    sort: { column: 'cp_row', descending: true },
  });
  expect(page).toMatchObject({ total: expected.length, rows: expected.reverse() });
  expect(shown.page({ ...ALL, filters: [{ column: 'site', contains: 'e 1' }] }).rows).toEqual(
    PLAIN.filter((row) => row[2] === 'site 10'),
  );
  expect(shown.page(ALL).rows).toEqual(PLAIN);
});
