import { expect, test } from 'vitest';
import { withDefaults } from '#shared/analysis/complete';
import type { Settings } from '#shared/analysis/schema';
import { setupOf } from '#shared/specs/catalogue';
import { guaranteeNote, promisesGroups, whyNoGuarantee } from '#shared/specs/guarantee';
import { guaranteeOf, SUPPLIED_CAVEAT } from '#shared/wording/guarantee';

const of = (settings: Partial<Settings>) => guaranteeOf(withDefaults({ task: 'regression', target: 'y', ...settings }));
const groups = ['sex', 'site'];

test.each<[string, Partial<Settings>, string]>([
  [
    'split',
    {},
    'at least 90% of new rows get an interval that holds their true value. This holds for everyone together, and for no group',
  ],
  ['CQR', { method: { kind: 'cqr' }, alpha: 0.025 }, 'at least 97.5% of'],
  [
    'Jackknife+',
    { method: { kind: 'jackknife+' } },
    'at least 80% of new rows get an interval that holds their true value; about 90% is usual, but not promised',
  ],
  ['CV+', { method: { kind: 'cv+' } }, 'at least 0.8 − √(2/n)'],
  ['balanced CV+', { method: { kind: 'cv+' }, groups }, 'their own group'],
  ['a surrogate', { method: { kind: 'cv+', foldColumn: 'f' }, surrogate: { kind: 'direct' } }, 'at least 90% of'],
  ['groups', { groups }, 'each group of sex and site, and in each combination'],
  ['overlapping', { groups, balance: 'overlapping' }, 'but not in combinations'],
  ['balanceOn', { groups, balanceOn: ['sex'] }, 'within each group of sex.'],
  ['borrowed thresholds', { groups, smallGroups: 'pooled' }, 'uses the pooled one, and has no guarantee'],
  ['confidence', { calibrationConfidence: 0.95 }, 'With 95% confidence for each threshold taken alone'],
  ['classes', { task: 'classification', groups, balance: 'classes' }, 'This holds for each class that was seen.'],
  ['outliers', { task: 'outliers', alpha: 0.05 }, 'at most 5% of new clean rows are flagged'],
  ['fdr', { task: 'outliers', groups, method: { kind: 'split', control: 'fdr' } }, 'whole batch, not within a group'],
])('%s promises what its theorem gives', (_, settings, words) => {
  expect(of(settings)).toMatchObject({ holds: true, statement: expect.stringContaining(words) });
});

test.each<[string, Partial<Settings>]>([
  ['as-given', { method: { kind: 'as-given' } }],
  ['an ordered split', { split: { kind: 'ordered', column: 'date' } }],
  ['CV+ with a fold column', { method: { kind: 'cv+', foldColumn: 'fold' } }],
])('%s has no guarantee', (_, settings) => {
  expect(of(settings)).toMatchObject({ holds: false, statement: expect.stringMatching(/^There is no guarantee: /) });
});

test('outcomes outside the bounds void the guarantee', () => {
  const analysis = withDefaults({ task: 'regression', target: 'y', bounds: { min: 0 } });
  expect(
    [[], [{ code: 'outside-bounds', message: '' }]].map((warnings) => guaranteeOf(analysis, warnings).holds),
  ).toEqual([true, false]);
});

test('the conditions name a supplied model, a unit, and the groups that are only audited', () => {
  const { assumes, doesNotSay } = of({
    model: { kind: 'supplied' },
    split: { kind: 'random', unit: 'id' },
    groups,
    balanceOn: ['sex'],
  });
  expect(assumes).toContain(SUPPLIED_CAVEAT);
  expect(assumes.join()).toContain('a random row of a new unit');
  expect(doesNotSay.join()).toMatch(/one person.*Groups of site are audited only/);
});

test.each<[Partial<Settings>, string | undefined, boolean]>([
  [{}, undefined, true],
  [{ method: { kind: 'auto' } }, undefined, true],
  [{ method: { kind: 'as-given' } }, 'as-given', false],
  [{ split: { kind: 'ordered', column: 'date' } }, 'ordered-split', false],
  [{ method: { kind: 'cv+', foldColumn: 'fold' } }, 'fold-column', false],
  [{ method: { kind: 'cv+', foldColumn: 'fold' }, surrogate: { kind: 'direct' } }, undefined, true],
  [{ task: 'outliers', method: { kind: 'split', control: 'fdr' } }, undefined, false],
])('with %j, the statement, the groups and the notes beside the choices agree', (settings, code, forGroups) => {
  const analysis = withDefaults({ task: 'regression', target: 'y', groups, ...settings });
  const { method, balance, split } = setupOf(analysis);
  const notes = [method, balance, split].flatMap((choice) => guaranteeNote(choice, analysis) ?? []);
  expect([whyNoGuarantee(analysis), guaranteeOf(analysis).holds]).toEqual([code, !code]);
  expect(promisesGroups(analysis)).toBe(forGroups);
  expect(notes.join().includes('Holds in every group')).toBe(forGroups);
  expect(notes.map((note) => note.startsWith('None:'))).toEqual(code ? [true] : [false, false, false]);
});

test('the automatic method promises what split conformal does, as it never chooses a weaker one', () => {
  expect(of({ method: { kind: 'auto' } })).toEqual(of({}));
});
