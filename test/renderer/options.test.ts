import { expect, test } from 'vitest';
import { type Settings, settingsSchema } from '#shared/analysis/schema';
import { DIFFICULTIES, METHODS, MODELS, TASKS } from '#shared/specs/catalogue';
import { fieldsOf } from '#shared/specs/option';
import { rangeOf, shownFields, startingOptions, tuned } from '../../renderer/settings/options';

const START: Settings = { task: 'regression', target: 'y' };
const keysOf = (settings, holder) => shownFields({ ...START, ...settings }, holder).map(({ key }) => key);

test('every option of a fitted model, a method, a u or a task has a control that can be drawn', () => {
  const specs = [MODELS, METHODS, DIFFICULTIES].flatMap(Object.values).filter(({ fitted }) => fitted !== false);
  const all = [
    ...specs.map(({ options }) => options ?? {}),
    ...Object.values(TASKS).flatMap(({ adds }) => Object.values(adds)),
  ];
  const undrawn = all.flatMap((options) =>
    Object.keys(options).filter((key) => {
      const field = fieldsOf(options).find((each) => each.key === key);
      return (
        !field ||
        !(
          rangeOf(field) ??
          field.ticked ??
          field.choices ??
          field.columns ??
          field.level ??
          field.weights ??
          field.inner
        )
      );
    }),
  );
  // The members of an average are named in the analysis file.
  expect(undrawn).toEqual(['members']);
});

test('a number takes the range of its schema, in the units in which it is typed', () => {
  const ranges = Object.fromEntries(
    fieldsOf({ ...MODELS.boosting.options, ...settingsSchema.shape }).map((field) => [field.key, rangeOf(field)]),
  );
  expect(ranges.leaves).toEqual({ whole: true, min: 2, max: 1024 });
  expect(ranges.rowShare).toEqual({ whole: false, above: 0, max: 100 });
  expect(ranges.seed).toEqual({ whole: true });
});

test('only the options that act are shown', () => {
  expect(keysOf({}, 'u')).toEqual([]);
  expect(keysOf({}, 'model')).toContain('loss');
  expect(keysOf({ task: 'classification' }, 'model')).not.toContain('loss');
  expect(keysOf({ method: { kind: 'as-given' } }, 'task')).toEqual(['decisionThreshold']);
});

test('a change drops the options that it hides, and no others', () => {
  const method = { kind: 'cv+', folds: 5, score: 'raps', kReg: 2, neverEmpty: true } as const;
  const settings: Settings = { task: 'classification', method };
  expect(tuned(settings, 'method', 'foldColumn', 'site').method).toEqual({
    ...method,
    folds: undefined,
    foldColumn: 'site',
  });
  expect(tuned(settings, 'method', 'score', 'lac').method).toEqual({ ...method, score: 'lac', kReg: undefined });
  const audited: Settings = { ...START, method: { kind: 'as-given' }, bounds: { min: 0 } };
  expect(tuned(audited, 'task', 'decisionThreshold', 3)).toStrictEqual({ decisionThreshold: 3 });
});

test('a u that needs a column takes only a likely one unasked, and is not possible without any', () => {
  const numbers = (...names: string[]) => names.map((name) => ({ name, type: 'number' }) as any);
  expect(startingOptions(DIFFICULTIES.column, numbers('age', 'vendor_se'))).toEqual({ column: 'vendor_se' });
  expect(startingOptions(DIFFICULTIES.column, numbers('age'))).toEqual({ column: '' });
  expect(startingOptions(DIFFICULTIES.column, [])).toBeUndefined();
});
