import { expect, test } from 'vitest';
import { searchHiddenGroups } from '#electron/engine/diagnostics/hidden-groups/search';
import { holm, shortfallPValue } from '#electron/engine/stats/coverage-tests';
import { thresholdRank } from '#electron/engine/stats/rank';
import { normal, randomStream } from '#electron/engine/stats/random';
import { selectInPlace } from '#electron/engine/stats/select';
import { allRows } from '#electron/engine/stats/rows';

const DAY = 86_400_000;

function cohort(count, random): any[] {
  const floats = (draw) => new Float64Array(count).map(draw);
  return [
    { name: 'age', type: 'number', values: floats(() => 20 + Math.floor(random() * 75)) },
    {
      name: 'ward',
      type: 'category',
      levels: ['P', 'Q', 'R', 'S'],
      codes: new Int32Array(count).map(() => random() * 4),
    },
    { name: 'lab', type: 'number', values: floats(() => (random() < 0.1 ? NaN : random())) },
    { name: 'seen', type: 'date', values: floats(() => Date.UTC(2020, 0, 1) + Math.floor(random() * 1461) * DAY) },
    {
      name: 'sex',
      type: 'category',
      levels: ['F', 'M'],
      codes: new Int32Array(count).map(() => Math.floor(random() * 2.2) - 1),
    },
  ];
}

/** Calibrates on as many rows as it tests, and returns the rules that the confirming half bears out. */
function confirmed(seed, testRows, noiseOf) {
  const random = randomStream(seed, 'hidden');
  const columns = cohort(2 * testRows, random);
  const scores = new Float64Array(2 * testRows).map((_, row) => Math.abs(normal(random)) * noiseOf(columns, row));
  const threshold = selectInPlace(scores.slice(0, testRows), thresholdRank(testRows, 0.1) - 1);
  const rows = allRows(2 * testRows).subarray(testRows);
  const covered = Uint8Array.from(rows, (row) => Number(scores[row] <= threshold));
  const found = searchHiddenGroups({ columns, rows, covered, alpha: 0.1, seed });
  const pValues = found.map(({ places }) =>
    shortfallPValue(
      places.reduce((sum, place) => sum + covered[place], 0),
      places.length,
      testRows,
      0.1,
    ),
  );
  return found.filter((_, i) => holm(pValues)[i] <= 0.05);
}

/** Searches 8,000 rows of which exactly those that are `weak` were missed. */
function searchFor(weak) {
  const columns = cohort(8000, randomStream(1, 'exact'));
  const cells = (row) => Object.fromEntries(columns.map(({ name, values, codes }) => [name, (values ?? codes)[row]]));
  const rows = allRows(8000);
  const covered = Uint8Array.from(rows, (row) => Number(!weak(cells(row))));
  const search = { columns, rows, covered, alpha: 0.01, seed: 1 };
  return { search, found: searchHiddenGroups(search) };
}

test('finds a planted group, 8% of 30,000 rows with 2.5 times the noise, in at least 90% of runs', () => {
  const noiseOf = ([age, ward], row) => (age.values[row] >= 71 && ward.codes[row] === 2 ? 2.5 : 1);
  const runs = Array.from({ length: 20 }, (_, seed) => confirmed(seed, 7500, noiseOf));
  expect(
    runs.filter(([first]) => /^age ≥ (6[6-9]|7[0-5]) and ward = R$/.test(first?.rule)).length,
  ).toBeGreaterThanOrEqual(18);
  expect(runs.filter((rules) => rules.length === 1).length).toBeGreaterThanOrEqual(18);
});

test('with no weak group, at most 5% of runs report one', () => {
  const runs = 300;
  const alarms = Array.from({ length: runs }, (_, seed) => confirmed(seed, 1000, () => 1)).filter(
    (rules) => rules.length > 0,
  );
  expect(alarms.length / runs).toBeLessThanOrEqual(0.05 + 2 * Math.sqrt((0.05 * 0.95) / runs));
});

test('when everyone is under-covered alike, few runs single out a group', () => {
  const runs = 100;
  const noiseOf = (_, row) => (row < 1000 ? 1 : 1.5);
  const alarms = Array.from({ length: runs }, (_, seed) => confirmed(seed, 1000, noiseOf)).filter(
    (rules) => rules.length > 0,
  );
  expect(alarms.length / runs).toBeLessThanOrEqual(0.05 + 2 * Math.sqrt((0.05 * 0.95) / runs));
});

test.each([
  [
    '40 ≤ age < 50 and sex = (missing)',
    ({ age, sex }) => age >= 40 && age < 50 && sex < 0,
    [
      { column: 'age', min: 40, max: 49 },
      { column: 'sex', in: ['(missing)'] },
    ],
    [{ column: 'age', cuts: [40, 50] }, { column: 'sex' }],
  ],
  [
    'ward in (P, S) and lab = (missing)',
    ({ ward, lab }) => ward % 3 === 0 && Number.isNaN(lab),
    [
      { column: 'ward', in: ['P', 'S'] },
      { column: 'lab', in: ['(missing)'] },
    ],
    [{ column: 'ward' }, { column: 'lab', cuts: [0.5] }],
  ],
  ['seen < 2021-01-01', ({ seen }) => seen < Date.UTC(2021, 0, 1), [{ column: 'seen', max: '2020-12-31' }], []],
])('states %s as a rule, as conditions and as groups', (rule, weak, conditions, groups) => {
  const { search, found } = searchFor(weak);
  expect(found).toMatchObject([{ rule, conditions, groups }]);
  expect(found[0].places.every((place) => search.covered[place] === 0)).toBe(true);
  const missed = search.covered.filter((flag) => flag === 0).length;
  expect(Math.abs(found[0].places.length - missed / 2)).toBeLessThan(2 * Math.sqrt(missed));
});

test('reports separate weak groups separately', () => {
  const { found } = searchFor(({ age, ward, lab }) => (age >= 80 && ward === 1) || (lab < 0.2 && ward === 3));
  expect(found.map(({ rule }) => rule).sort()).toEqual(['age ≥ 80 and ward = Q', 'ward = S and lab < 0.2']);
});

test('never looks at the outcomes of the rows that confirm a rule', () => {
  const { search, found } = searchFor(({ age }) => age >= 80);
  for (const place of found[0].places) search.covered[place] = 1;
  expect(searchHiddenGroups(search)).toEqual(found);
});

test('finds nothing without rows, columns, misses, or any row that is covered', () => {
  const { search } = searchFor(({ age }) => age >= 80);
  const empty = [{ name: 'empty', type: 'number', values: new Float64Array(8000).fill(NaN) }];
  const changes: any[] = [
    { rows: allRows(0) },
    { rows: allRows(3) },
    { columns: [] },
    { columns: empty },
    { covered: new Uint8Array(8000).fill(1) },
    { covered: new Uint8Array(8000) },
  ];
  for (const change of changes) expect(searchHiddenGroups({ ...search, ...change })).toEqual([]);
});
