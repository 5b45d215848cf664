import { expect, test } from 'vitest';
import { allRows } from '#electron/engine/stats/rows';
import { createRowGrid } from '#electron/engine/data/row-grid';
import { withDefaults } from '#shared/analysis/complete';
import { gridColumns } from '../../../renderer/rows/grid-columns';
import { rowFilter } from '../../../renderer/rows/grid-filters';
import { tableOf } from '../../support/tables';

const site = (place) => `University Teaching Hospital of ${place} General Medicine Outpatient Department`;
const table = tableOf([
  { sex: 'male', site: site('North'), age: 40 },
  { sex: 'female', site: site('South'), age: 41 },
  { sex: null, site: site('South'), age: 42 },
]);
const levels = ['sex=male; age=<40', 'sex=female; age=(40+)'];
const groups = { name: 'cp_group', type: 'category' as const, levels, codes: Int32Array.of(0, 1, -1) };
const grid = createRowGrid(table, allRows(3), [groups], undefined);
const definitions = gridColumns(
  grid.page({ start: 0, count: 0 }).columns,
  withDefaults({ task: 'regression', groups: ['sex'] }),
  ',',
);
const headed = (heading): any => definitions.find(({ headerName }) => headerName === heading);

test.each([
  ['sex', headed('sex').filterParams.filterOptions[0], ' Male', [1]],
  ['sex', 'contains', 'male', [1, 2]],
  ['sex', 'notEqual', 'male', [2, 3]],
  ['sex', 'notContains', 'fe', [1, 3]],
  ['sex', 'blank', undefined, [3]],
  ['sex', 'notBlank', undefined, [1, 2]],
  ['cp_group', headed('Group').filterParams.filterOptions[0].displayKey, 'male', [1]],
  ['cp_group', 'words', 'age <40', [1]],
  ['cp_group', 'words', '(40+)', [2]],
])('%s %s %j', (column, type, filter, rows) => {
  const filters = [rowFilter(column, { filterType: 'text', type, filter })];
  expect(grid.page({ start: 0, count: 5, filters }).rows.map(([row]) => row)).toEqual(rows);
});

test('long names are shortened to where they differ, in a column wide enough to show it', () => {
  const { valueFormatter, width } = headed('site');
  for (const place of ['North', 'South']) {
    const shown = valueFormatter({ value: site(place) });
    expect(shown).toContain(place);
    expect(width).toBeGreaterThan(7 * shown.length);
  }
});

test('a number typed with a decimal comma is read as in a file', () => {
  expect(headed('age').filterParams.numberParser('40,5')).toBe(40.5);
});
