import fc from 'fast-check';
import { expect, test } from 'vitest';
import { foldListsOf, selectNearRank, termSelector } from '#electron/engine/methods/cross-conformal/fold-lists';
import { predictFolds } from '#electron/engine/methods/cross-conformal/fold-models';
import { serialRuntime } from '#electron/engine/runtime';
import { randomStream } from '#electron/engine/stats/random';
import { allRows } from '#electron/engine/stats/rows';
import { analyse, BY_ROLE, codesOf, meanAndMargin, noisyCurve, resultRecords } from '../../support/analyses';
import { refusal } from '../../support/files';

const LINE = { features: ['x', 'z'], model: { kind: 'linear', ridge: 0 }, split: BY_ROLE };

test('selecting across the folds gives what sorting every term gives, ties included', () => {
  const shape = fc.record({
    n: fc.integer({ min: 1, max: 600 }),
    size: fc.integer({ min: 1, max: 40 }),
    grain: fc.constantFrom(3, 1000),
  });
  fc.assert(
    fc.property(shape, fc.nat(), fc.constantFrom(1, -1), ({ n, size, grain }, seed, sign) => {
      const random = randomStream(seed);
      const draw = (length, least = 0) => Float64Array.from({ length }, () => least + Math.floor(random() * grain));
      const sample = {
        scores: draw(n),
        cells: new Int32Array(n),
        folds: Int32Array.from({ length: n }, () => random() * size),
      };
      const predictions = { values: draw(size), u: draw(size, 1) };
      const rank = 1 + (seed % n);
      const terms = sample.scores.map(
        (score, i) => sign * predictions.values[sample.folds[i]] + score * predictions.u[sample.folds[i]],
      );
      const lists = foldListsOf({ members: allRows(n), rank, threshold: 0 }, sample);
      expect(termSelector(size)(lists, predictions, 0, sign)).toBe(terms.sort()[rank - 1]);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test('forming only the terms near the rank gives what forming all of them gives', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 300 }),
      fc.constantFrom(1, 5, 500),
      fc.nat(),
      fc.constantFrom(1, -1),
      (n, spread, seed, sign) => {
        const random = randomStream(seed);
        const draw = (grain) => Float64Array.from({ length: n }, () => Math.floor(random() * grain) / 10);
        const [sample, values] = [{ scores: draw(100), cells: new Int32Array(n), folds: allRows(n) }, draw(spread)];
        const rank = 1 + (seed % n);
        const lists = foldListsOf({ members: allRows(n), rank, threshold: 0 }, sample);
        const terms = sample.scores.map((score, i) => sign * values[i] + score);
        const termWithin = (least, most) =>
          selectNearRank(lists, (i) => values[i], [least, most], sign, new Float64Array(n));
        const expected = terms.sort()[rank - 1] + 0;
        expect(termWithin(Math.min(...values), Math.max(...values)) + 0).toBe(expected);
        expect(termWithin(-Infinity, Infinity) + 0).toBe(expected);
      },
    ),
    { seed: 1, numRuns: 400 },
  );
});

test('Jackknife+ in closed form equals refitting without each row', async () => {
  const records = noisyCurve(80, 1).map((record, row) => ({ ...record, own: row }));
  const closed = await analyse(records, { ...LINE, groups: ['sex'], alpha: 0.2, method: { kind: 'jackknife+' } });
  const refitted = await analyse(records, {
    ...LINE,
    groups: ['sex'],
    alpha: 0.2,
    method: { kind: 'cv+', foldColumn: 'own' },
  });
  expect(closed.test.calibration.predictor.kind).toBe('linear-folds');
  expect(codesOf(refitted)).toContain('fold-column');
  expect(refitted.findings.groups.map(({ guaranteed }) => guaranteed)).toEqual([false, false]);
  const close = ({ cp_lower, cp_upper, cp_prediction }) => ({
    cp_lower: expect.closeTo(cp_lower, 9),
    cp_upper: expect.closeTo(cp_upper, 9),
    cp_prediction: expect.closeTo(cp_prediction, 9),
  });
  expect(resultRecords(closed.test)).toMatchObject(resultRecords(refitted.test).map(close));
});

test('a CV+ set holds a class exactly when fewer than k held-out scores are below its own', async () => {
  const records = noisyCurve(240, 2).map(({ y, ...rest }) => ({
    ...rest,
    y: y < 23 ? 'low' : y < 27 ? 'mid' : 'high',
  }));
  const settings = {
    ...LINE,
    task: 'classification',
    model: { kind: 'linear' },
    method: { kind: 'cv+', folds: 4 },
    u: { kind: 'margin' },
  };
  const { test: run } = await analyse(records, settings);
  const { scores, folds } = run.calibration.sample;
  const { values, u } = predictFolds(
    'classification',
    run.calibration.predictor,
    run.inputs,
    run.batch.rows,
    serialRuntime(),
  );
  const k = Math.ceil(0.9 * (scores.length + 1));
  const expected = run.answers.members.map((_, at) => {
    const [place, c] = [Math.floor(at / 3), at % 3];
    const own = (i) => (1 - values[(place * 4 + folds[i]) * 3 + c]) / u[place * 4 + folds[i]];
    return Number(scores.filter((score, i) => score < own(i)).length < k);
  });
  expect(run.answers.members).toEqual(expected);
  expect(new Set(expected).size).toBe(2);
});

test('CV+ with a fitted u covers each group, within sampling error', async () => {
  const settings = { ...LINE, groups: ['sex'], method: { kind: 'cv+', folds: 5 }, u: { kind: 'window', column: 'x' } };
  const runs = [];
  for (let seed = 0; seed < 30; seed++) runs.push((await analyse(noisyCurve(600, seed), settings)).findings.groups);
  for (const group of [0, 1]) {
    const { mean, margin } = meanAndMargin(runs.map((groups) => groups[group].coverage));
    expect(Math.abs(mean - 0.9)).toBeLessThan(margin);
  }
});

test('folds are equal in every cell, and no unit is seen by the member that scores it', async () => {
  const records = noisyCurve(900, 3).map((record, row) => ({ ...record, person: row % 300, y: row % 300 }));
  const model = { kind: 'forest', trees: 10 };
  const split = { kind: 'random', unit: 'person' };
  const people = records.map((record) => ({ ...record, name: `p${record.person}` }));
  const { test: run, findings } = await analyse(people, {
    features: ['name'],
    model,
    split,
    groups: ['sex'],
    method: { kind: 'cv+', folds: 4 },
  });
  const { scores, folds, cells } = run.calibration.sample;
  expect(scores.length).toBe(findings.flow.units.train + findings.flow.units.calibration);
  for (const cell of [0, 1]) {
    const sizes = [0, 1, 2, 3].map((fold) => folds.filter((own, i) => own === fold && cells[i] === cell).length);
    expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
  }
  // The name gives the outcome away to any model that saw the person; a blind one errs by a quarter of the range.
  expect(scores.reduce((sum, score) => sum + score) / scores.length).toBeGreaterThan(60);
});

test('fold models too large for the machine are refused after the first few', async () => {
  const runtime = serialRuntime({ freeMemory: () => 10_000 });
  const settings = { ...LINE, model: { kind: 'forest', trees: 5 }, method: { kind: 'jackknife+' } };
  expect(await refusal(() => analyse(noisyCurve(400, 1), settings, { runtime }))).toMatchObject({
    code: 'not-enough-memory',
  });
});
