import { expect, test } from 'vitest';
import { checkSettings } from '#shared/analysis/check';
import { whyNot } from '#shared/analysis/compatibility';
import { SUPPLIED } from '../../support/analyses';
import { refusal } from '../../support/files';

const BASE = { task: 'regression', target: 'y' } as const;
const OUTLIERS = { task: 'outliers', target: undefined };
const FDR = { ...OUTLIERS, groups: ['a'], method: { kind: 'split', control: 'fdr' } };
const problemOf = (change) => refusal(() => checkSettings({ ...BASE, ...change }));

test('defaults are filled in, and filling them in again changes nothing', () => {
  const analysis = checkSettings({ ...BASE, groups: ['sex', { column: 'age', cuts: [65, 40] }] });
  expect(analysis).toMatchObject({
    ...{ model: { kind: 'boosting' }, method: { kind: 'split' }, u: { kind: 'none' }, alpha: 0.1, tolerance: 0.05 },
    ...{ groups: [{ column: 'sex' }, { cuts: [40, 65] }], balance: 'groups', balanceOn: ['sex', 'age'], seed: 1 },
    split: { kind: 'random', train: 0.5, calibration: 0.25 },
  });
  expect(checkSettings(analysis)).toEqual(analysis);
});

test.each([
  [{ alhpa: 0.1 }, 'alhpa', 'Did you mean "alpha"'],
  [{ task: undefined, tsak: 'regression' }, 'tsak', 'Did you mean "task"'],
  [{ model: { kind: 'boosting', learning_rate: 0.1 } }, 'model.learning_rate', 'Did you mean "learningRate"'],
  [{ groups: [{ column: 'age', cut: [1] }] }, 'groups.0.cut', 'Did you mean "cuts"'],
  [{ model: { kind: 'xgboost' } }, 'model.kind', '"boosting", "forest"'],
  [{ model: 'boosting' }, 'model', '{"kind"'],
  [{ alpha: 90 }, 'alpha', 'between 0 and 1'],
  [{ alpha: 0 }, 'alpha', 'between 0 and 1'],
  [{ seed: 1.5 }, 'seed', 'a whole number'],
  [{ balance: 'fair' }, 'balance', '"overlapping"'],
])('%j is refused with its key and what to write', async (change, key, remedy) => {
  expect(await problemOf(change)).toMatchObject({ key, remedy: expect.stringContaining(remedy) });
});

test.each([
  [{ model: SUPPLIED, method: { kind: 'cv+' } }, 'method'],
  [{ model: SUPPLIED, u: { kind: 'perturbation' } }, 'u'],
  [{ method: { kind: 'cqr' }, u: { kind: 'knn' } }, 'u'],
  [{ ...OUTLIERS, u: { kind: 'knn' } }, 'u'],
  [{ u: { kind: 'entropy' } }, 'u'],
  [{ task: 'classification', u: { kind: 'likelihood' } }, 'u'],
  [{ balance: 'classes' }, 'balance'],
  [{ model: { kind: 'linear' }, method: { kind: 'cqr' } }, 'method'],
  [{ surrogate: { kind: 'direct' } }, 'surrogate'],
  [{ groups: ['a'], balance: 'overlapping', method: { kind: 'cv+' } }, 'balance'],
  [{ groups: ['a'], balance: 'overlapping', calibrationConfidence: 0.9 }, 'calibrationConfidence'],
  [{ ...FDR, smallGroups: 'pooled' }, 'method'],
  [{ ...FDR, balance: 'overlapping' }, 'method'],
  [{ ...FDR, split: { kind: 'random', unit: 'id' } }, 'method'],
  [{ model: { kind: 'supplied', lower: 'a', upper: 'b' }, method: { kind: 'auto' }, u: { kind: 'knn' } }, 'u'],
  [{ groups: ['Y'] }, 'groups'],
  [{ features: ['x', 'y'] }, 'target'],
])('%j cannot be combined', async (change, key) => {
  expect(await problemOf(change)).toMatchObject({ code: 'incompatible', key });
});

test('a control is disabled for the reason that the command gives, and never for a blank still to be filled', async () => {
  const method = { kind: 'cv+' } as const;
  expect(whyNot({ ...BASE, model: SUPPLIED }, { method })).toBe((await problemOf({ model: SUPPLIED, method })).message);
  expect(whyNot({ task: 'regression' }, { model: { kind: 'supplied' } })).toBeUndefined();
});

test('a class or a column named __proto__ keeps its setting', () => {
  const given = {
    task: 'classification' as const,
    model: { kind: 'supplied' as const, probabilities: JSON.parse('{"a": "p", "__proto__": "q", "z": "r"}') },
    import: { types: JSON.parse('{"__proto__": "category"}') },
  };
  const { model, import: options } = checkSettings({ ...BASE, ...given });
  expect(JSON.stringify(model)).toContain('{"a":"p","__proto__":"q","z":"r"}');
  expect(Object.entries(options!.types!)).toEqual([['__proto__', 'category']]);
});
