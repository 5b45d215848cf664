import { expect, test } from 'vitest';
import { problemFor } from '#shared/problem';
import { wordWarning } from '#shared/wording/warnings/warnings';

test.each([
  ['problems', import.meta.glob('../../../shared/wording/problems/*.ts', { eager: true }), /._PROBLEMS$/],
  ['warnings', import.meta.glob('../../../shared/wording/warnings/*.ts', { eager: true }), /._WARNINGS$/],
])('no catalogue of %s overrides an entry of another', (_, modules, catalogueName) => {
  const names = Object.values(modules)
    .flatMap((module) => Object.entries(module))
    .filter(([name]) => catalogueName.test(name))
    .flatMap(([, catalogue]) => Object.keys(catalogue));
  expect(names.length).toBeGreaterThan(20);
  expect(names.filter((name, i) => names.indexOf(name) < i)).toEqual([]);
});

test('a problem has its released code, its place and its words, and none of its facts', () => {
  expect(problemFor('bad-classes/graded', { count: 3 }, { key: 'model.score', column: 'stage' })).toStrictEqual({
    code: 'bad-classes',
    key: 'model.score',
    column: 'stage',
    message: 'A risk grade ranks two classes, and "stage" has 3.',
    remedy: 'Supply a probability column for each class, or fit a model.',
  });
});

test('a worded warning leaves its facts behind', () => {
  expect(wordWarning({ code: 'unanswered-rows', facts: { rows: 1 } })).toStrictEqual({
    code: 'unanswered-rows',
    message: '1 new row lacks a supplied value, and got no answer.',
  });
});
