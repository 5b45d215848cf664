import { describe, expect, it } from 'vitest';
import { assignGroups } from '#electron/engine/data/grouping';
import { conflictsOf } from '#shared/analysis/compatibility';
import { periodLabel, periodNumber } from '#shared/calendar';
import { attempt } from '#shared/problem';
import { tableOf } from '../../support/tables';

function levelsByRow(table, spec, known?) {
  const { columns, cells, cellOf } = assignGroups(table, [spec], new Uint8Array(table.rows).fill(1), known);
  return Array.from(cellOf, (cell) => columns[0].levels[cells[cell][0]]);
}

function dated(...days) {
  const table = tableOf(days.map((day) => ({ seen: day && Date.parse(day) })));
  table.columns[0].type = 'date';
  return table;
}

const sites = (...levels) => tableOf(levels.map((site) => ({ site })));

describe('periods', () => {
  it.each([
    ['2024-01-29T00:00:00Z', '2024-W05', '2024-01', '2024-Q1', '2024'],
    ['2024-01-28T23:59:59Z', '2024-W04', '2024-01', '2024-Q1', '2024'],
    ['2021-01-03', '2020-W53', '2021-01', '2021-Q1', '2021'],
    ['2024-12-30', '2025-W01', '2024-12', '2024-Q4', '2024'],
    ['1969-12-28T12:00:00Z', '1969-W52', '1969-12', '1969-Q4', '1969'],
    ['1900-04-01', '1900-W13', '1900-04', '1900-Q2', '1900'],
  ])('labels %s', (day, ...labels) => {
    const periods = ['week', 'month', 'quarter', 'year'] as const;
    expect(periods.map((period) => periodLabel(periodNumber(Date.parse(day), period), period))).toEqual(labels);
  });

  it('orders the levels by time, with blanks last', () => {
    const table = dated('2024-10-02', null, '2023-12-31', '2024-10-31');
    const { columns } = assignGroups(table, [{ column: 'seen', period: 'month' }], new Uint8Array(4).fill(1));
    expect(columns[0].levels).toEqual(['2023-12', '2024-10', '(missing)']);
  });

  it('refuses a column that holds no dates', async () => {
    expect(await attempt(() => levelsByRow(sites(null, 2024), { column: 'site', period: 'year' }))).toMatchObject({
      problem: { code: 'period-needs-dates', column: 'site', line: 3 },
    });
  });
});

describe('merged levels', () => {
  const spec = { column: 'site', merge: { Small: ['b', 'C', '(missing)'] } };

  it('joins levels however they are spelled, blanks included', () => {
    expect(levelsByRow(sites('A', 'B', 'C', null), spec)).toEqual(['A', 'Small', 'Small', 'Small']);
  });

  it('merges periods and bands by their labels', () => {
    const early = { column: 'seen', period: 'year', merge: { Early: [2020, 2021] } };
    expect(levelsByRow(dated('2020-05-01', '2021-05-01', '2022-05-01'), early)).toEqual(['Early', 'Early', '2022']);
    const ends = { column: 'site', cuts: [1, 2], merge: { Ends: ['<1', '2+'] } };
    expect(levelsByRow(sites(0, 1, 2), ends)).toEqual(['Ends', '1 to <2', 'Ends']);
  });

  it('needs each level in the data, but not in a later table', async () => {
    expect(await attempt(() => levelsByRow(sites('A', 'B'), spec))).toMatchObject({
      problem: { code: 'merge-unknown-level', message: expect.stringContaining('"C"') },
    });
    const known = assignGroups(sites('A', 'B', 'C'), [spec], new Uint8Array(3).fill(1));
    expect(levelsByRow(sites('B', 'D'), spec, known)).toEqual(['Small', 'D']);
  });
});

it.each([
  [{ merge: { X: ['a', 'b'], Y: ['B'] } }, '"B" of "g" is named twice'],
  [{ cuts: [1], period: 'year' as const }, 'both "cuts" and a "period"'],
])('refuses the group %j', (options, words) => {
  const [conflict] = conflictsOf({ task: 'regression', target: 'y', groups: [{ column: 'g', ...options }] });
  expect(conflict.message).toContain(words);
});
