import { expect, test } from 'vitest';
import { featuresAfter } from '../../renderer/settings/bulk-features';

const column = (name, idLike = false) => ({ name, type: 'number' as const, missing: 0, distinct: 100, idLike });
const columns = [column('id', true), column('y'), column('lab_a'), column('lab_b'), column('age')];
const labs = columns.slice(2, 4);
const after = (choice, features, found = columns) =>
  featuresAfter(choice, { task: 'regression', target: 'y', features }, columns, found);

test('a bulk choice makes no feature of the outcome or of an id', () => {
  expect(after('All', [])).toEqual(['lab_a', 'lab_b', 'age']);
  expect(after('Invert', ['lab_b'])).toEqual(['lab_a', 'age']);
  expect(after('None', ['id', 'age'])).toEqual([]);
  expect(after('All', ['id'])).toEqual(['id', 'lab_a', 'lab_b', 'age']);
});

test('it reaches only the columns that the search found', () => {
  expect(after('None', undefined, labs)).toEqual(['age']);
  expect(after('All', [], labs)).toEqual(['lab_a', 'lab_b']);
  expect(after('Invert', ['lab_a', 'age'], labs)).toEqual(['lab_b', 'age']);
});
