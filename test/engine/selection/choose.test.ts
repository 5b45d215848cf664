import { describe, expect, test } from 'vitest';
import { taskOf } from '#electron/engine/tasks/tasks';
import { checkSettings } from '#shared/analysis/check';
import { isAutomatic } from '#shared/analysis/needs-fit';
import { analyse, BY_ROLE, noisyCurve } from '../../support/analyses';
import {
  analysisOf,
  bandOf,
  coverageMargin,
  coverageOf,
  mean,
  runtime,
  span,
  thresholdOf,
  trainingOf,
} from '../../support/learning';

const AUTO = { kind: 'auto' };
const ALL_AUTO = { model: AUTO, method: AUTO, u: AUTO };

/** Also checks that the choice is an analysis that a person could have written. */
async function choose(settings, training, rows = span(0, training.y.length)) {
  const analysis = analysisOf({ target: 'y', ...settings });
  const { choice, race } = await taskOf(analysis).choose(analysis, training, rows, runtime);
  expect(isAutomatic(checkSettings({ ...analysis, ...choice }))).toBe(false);
  const names = race.candidates.map(({ name }) => name);
  expect(names).toContain(race.chosen);
  expect(new Set(names).size).toBe(names.length);
  return { ...choice, race };
}

function growingNoise(count) {
  return trainingOf(count, (uniform, gauss) => {
    const x = uniform();
    return [x, uniform(), 10 * x + (0.1 + 2 * x) * gauss()];
  });
}

describe('the width is within 12% of the best possible', () => {
  const cases = {
    'for a plane with even noise': [(x, _, gauss) => 10 * x + gauss(), 2 * 1.645],
    'for growing noise': [(x, _, gauss) => 10 * x + (0.1 + 2 * x) * gauss(), 2 * 1.645 * 1.1],
    'for skewed noise': [(x, uniform) => 3 * Math.sin(6 * x) - 2 * Math.log(1 - uniform()), 2 * Math.log(10)],
    'for a target that is often 0': [(x, uniform) => (x < 0.5 ? 0 : 10 * uniform()), 4.5],
  } as const;

  test.each(Object.keys(cases))('%s', async (name) => {
    const [target, best] = cases[name];
    const data = trainingOf(6000, (uniform, gauss) => {
      const x = uniform();
      return [x, uniform(), target(x, uniform, gauss)];
    });
    const [train, fresh] = [span(0, 1000), span(1000, 6000)];
    const { model, method, u } = await choose(ALL_AUTO, data, train);
    const band = await bandOf({ model, method, u }, data, train, fresh);
    const width = mean(band.high) - mean(band.low) + 2 * thresholdOf(band, data.y, fresh) * mean(band.u);
    expect(width / best).toBeLessThan(1.12);
  });
});

test('width is not saved by giving up on the rows with the highest predictions', async () => {
  const data = trainingOf(9000, (uniform, gauss) => {
    const x = uniform();
    return [x, uniform(), Math.exp(4 * x + 0.7 * gauss())];
  });
  const [train, fresh] = [span(0, 1500), span(1500, 9000)];
  const { model, method, u, race } = await choose(ALL_AUTO, data, train);
  const band = await bandOf({ model, method, u }, data, train, fresh);
  const edge = band.prediction.toSorted()[0.8 * fresh.length];
  const isHigh = (row) => band.prediction[row - fresh[0]] >= edge;
  expect(coverageOf(band, thresholdOf(band, data.y, fresh), data.y, fresh, isHigh)).toBeGreaterThan(0.85);
  expect(race.criterion).toContain('fifths');
});

test('where every candidate has equal widths, the figure is the width alone', async () => {
  const { race } = await choose({ model: AUTO }, growingNoise(400));
  expect(race.criterion).not.toContain('fifths');
  // The shortest equal width that holds 90% of this noise is about 4.1.
  expect(Math.abs(race.candidates[0].figure - 4.1)).toBeLessThan(0.6);
});

describe('what is not automatic stays', () => {
  const data = growingNoise(150);

  test.each([
    { model: { kind: 'linear', ridge: 3 }, method: AUTO, u: AUTO },
    { model: { kind: 'boosting', trees: 20 }, method: AUTO, u: AUTO },
    { model: { kind: 'average', members: [{ kind: 'linear' }] }, method: AUTO, u: AUTO },
    { model: AUTO, method: { kind: 'cv+', folds: 3 }, u: AUTO },
    { model: AUTO, method: { kind: 'cqr', lowerTail: 0.3 }, u: AUTO },
    { model: AUTO, method: AUTO, u: { kind: 'knn', neighbours: 9 } },
  ])('%j', async (settings) => {
    const choice = await choose(settings, data);
    const analysis = analysisOf(settings);
    for (const key of ['model', 'method', 'u']) if (settings[key] !== AUTO) expect(choice[key]).toEqual(analysis[key]);
  });
});

describe('over a supplied model', () => {
  const data = growingNoise(1000);
  const [x] = data.features.columns;
  const supplied = { ...data, prediction: x.map((value) => 10 * value) };

  test('a u is fitted where the noise varies', async () => {
    const { u } = await choose(
      { model: { kind: 'supplied', prediction: 'f' }, u: { kind: 'auto', floor: 0.01 } },
      supplied,
    );
    expect(u.kind).not.toBe('none');
    expect(u.floor).toBe(0.01);
  });

  test('its own ends are taken where they are better than its prediction', async () => {
    const end = (sign) => x.map((value) => 10 * value + sign * 1.645 * (0.1 + 2 * value));
    const model = { kind: 'supplied', prediction: 'f', lower: 'a', upper: 'b' };
    const { method } = await choose({ model, method: AUTO }, { ...supplied, lower: end(-1), upper: end(1) });
    expect(method.kind).toBe('cqr');
  });
});

test('a log scale is chosen for multiplicative noise, but never over a negative target', async () => {
  const data = trainingOf(400, (uniform, gauss) => {
    const x = uniform();
    return [x, Math.exp(6 * x + 0.1 * gauss())];
  });
  const settings = { model: { kind: 'linear' }, method: AUTO };
  expect((await choose(settings, data)).transform).toBe('log');
  expect((await choose(settings, { ...data, y: data.y.with(0, -1) })).transform).toBe('none');
});

test('sets come from a model that can bend when the boundary does', async () => {
  const data = trainingOf(
    500,
    (_, gauss) => {
      const [a, b] = [gauss(), gauss()];
      return [a, b, Number(a * a + b * b + 0.3 * gauss() > 1.4)];
    },
    { classCount: 2 },
  );
  const { race } = await choose({ task: 'classification', ...ALL_AUTO }, data);
  expect(race.candidates.at(-1)?.name).toBe('Linear model');
  expect(race.candidates[0].figure).toBeLessThan(1.1);
});

test.each([
  ['three rows', 'regression', growingNoise(3)],
  ['twenty rows', 'regression', growingNoise(20)],
  ['a constant target', 'regression', trainingOf(60, (uniform) => [uniform(), 7])],
  ['no features', 'regression', trainingOf(60, (_, gauss) => [gauss()])],
  ['two units', 'regression', { ...growingNoise(60), units: span(0, 60).map((row) => row % 2) }],
  ['one class', 'classification', trainingOf(60, (uniform) => [uniform(), 1], { classCount: 2 })],
  [
    'a class of one row',
    'classification',
    trainingOf(60, (uniform, _, row) => [uniform(), row ? row % 2 : 2], { classCount: 3 }),
  ],
])('a choice is made from %s', async (_, task, data) => {
  expect((await choose({ task, ...ALL_AUTO }, data)).race.candidates).not.toHaveLength(0);
});

test('a whole run covers 90%, and no target outside the train rows moves the choice', async () => {
  const records = noisyCurve(800, 1);
  const settings = { ...ALL_AUTO, features: ['x', 'z', 'sex'], split: BY_ROLE };
  const { findings } = await analyse(records, settings);
  expect(Math.abs(findings.overall.coverage! - 0.9)).toBeLessThan(coverageMargin(200, 200));
  const changed = records.map((record) => (record.role === 'train' ? record : { ...record, y: -record.y }));
  expect((await analyse(changed, settings)).findings.race).toEqual(findings.race);
  expect(findings.race?.candidates.length).toBeGreaterThan(5);
});
