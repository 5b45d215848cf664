import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { conflictsOf } from '#shared/analysis/compatibility';
import { withDefaults } from '#shared/analysis/complete';
import { type Settings, settingsSchema } from '#shared/analysis/schema';
import type { ColumnInfo } from '#shared/table-info';
import { suggestedCuts, withGroups, withoutGroup } from '../../renderer/settings/groups';
import { reasonAgainst, settled, suitsTask } from '../../renderer/settings/precedence';
import { roleChoices } from '../../renderer/settings/role-choices';
import { levelsOf, type Role, rolesOf, withRole } from '../../renderer/settings/roles';

const number = (name: string, more = {}): ColumnInfo => ({
  name,
  type: 'number',
  missing: 0,
  distinct: 500,
  idLike: false,
  min: 0,
  max: 1,
  ...more,
});
const category = (name: string, ...levels: string[]): ColumnInfo => ({
  name,
  type: 'category',
  missing: 0,
  distinct: levels.length,
  idLike: false,
  levels: levels.map((level) => [level, 10]),
});

const COLUMNS = [
  number('id', { idLike: true }),
  number('age'),
  number('y'),
  number('a'),
  number('b'),
  category('died', 'no', '__proto__'),
  category('sex', 'f', 'm'),
];
const START: Settings = { task: 'regression', target: 'y' };
const column = (name: string) => COLUMNS.find((each) => each.name === name)!;
const assign = (settings: Settings, name: string, role: Role) =>
  settled(settings, withRole(settings, COLUMNS, column(name), role)).settings;

describe('roles', () => {
  test('any series of offered roles leaves valid settings in which the last one shows', () => {
    const steps = fc.array(fc.tuple(fc.constantFrom(...COLUMNS), fc.nat()), { maxLength: 12 });
    fc.assert(
      fc.property(steps, (choices) => {
        let settings = START;
        for (const [chosen, pick] of choices) {
          const classes = levelsOf(COLUMNS.find(({ name }) => name === settings.target));
          const offered = roleChoices(settings, chosen, classes, rolesOf(settings, COLUMNS).get(chosen.name)!).filter(
            ({ whyNot }) => !whyNot,
          );
          const role = offered[pick % offered.length].value;
          settings = assign(settings, chosen.name, role);
          expect(settingsSchema.safeParse(settings).error).toBeUndefined();
          expect(conflictsOf(settings).filter(({ code }) => code === 'incompatible')).toEqual([]);
          expect(rolesOf(settings, COLUMNS).get(chosen.name)).toBe(role);
        }
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test('leaving a column out lists the other features', () => {
    expect(assign(START, 'age', 'ignored').features).toEqual(['a', 'b', 'died', 'sex']);
  });

  test('two ends with no prediction are audited as given', () => {
    expect(assign(assign(START, 'a', 'lower'), 'b', 'upper').method).toEqual({ kind: 'as-given' });
  });

  test('a category as the outcome means sets, and one probability of two names the other class', () => {
    const settings = assign(assign(START, 'died', 'target'), 'a', 'probability:__proto__');
    expect(settings.task).toBe('classification');
    expect(JSON.stringify(settings.model)).toBe(
      '{"kind":"supplied","probabilities":{"__proto__":"a"},"otherClass":"no"}',
    );
  });
});

describe('precedence', () => {
  test('a method resets the u that it rules out, and then disables it', () => {
    const before: Settings = { ...START, u: { kind: 'knn' } };
    expect(reasonAgainst(before, 'method', { kind: 'cqr' })).toBeUndefined();
    const { settings, reset } = settled(before, { method: { kind: 'cqr' } });
    expect(reset).toEqual(['u']);
    expect(reasonAgainst(settings, 'u', { kind: 'knn' })).toMatch(/no u/);
  });

  test('choices of another task are not offered', () => {
    expect(suitsTask(START, 'u', { kind: 'entropy' })).toBe(false);
    expect(suitsTask(START, 'method', { kind: 'as-given' })).toBe(true);
  });
});

describe('groups', () => {
  test.each([
    [
      [26, 44, 61],
      [25, 45, 60],
    ],
    [
      [5.2, 5.5, 5.9],
      [5.2, 5.5, 5.9],
    ],
    [[0, 0, 0], [0]],
  ])('quartiles %j suggest the cuts %j', (quartiles, cuts) => {
    expect(suggestedCuts(number('x', { quartiles }))).toEqual(cuts);
  });

  test('the columns that set thresholds follow the groups', () => {
    const settings: Settings = { ...START, groups: ['sex', 'died'], balanceOn: ['sex'] };
    expect(withGroups(settings, withDefaults(settings), [{ column: 'age', cuts: [40] }]).balanceOn).toEqual([
      'sex',
      'age',
    ]);
    expect(withoutGroup(settings, withDefaults(settings), 'SEX')).toEqual({
      groups: [{ column: 'died' }],
      balanceOn: [],
    });
  });
});

test('a second prediction becomes a challenger by its role, and stops being one with it', () => {
  const columns = [number('y'), number('a'), number('b')];
  const settings: Settings = { task: 'regression', target: 'y', model: { kind: 'supplied', prediction: 'a' } };
  const offered = columns.map((each) =>
    roleChoices(settings, each, [], 'feature').some(({ value }) => value === 'challenger'),
  );
  expect(offered).toEqual([false, false, true]);
  const challenged = withRole(settings, columns, columns[2], 'challenger');
  expect(challenged.challengers).toEqual([{ name: 'b', model: { kind: 'supplied', prediction: 'b' } }]);
  expect(withRole(challenged, columns, columns[2], 'feature').challengers).toBeUndefined();
});
