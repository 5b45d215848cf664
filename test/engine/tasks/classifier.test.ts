import { describe, expect, test } from 'vitest';
import { fitClassifier, predictClasses } from '#electron/engine/tasks/classification/classifier';
import { analysisOf, mean, runtime, span, trainingOf } from '../../support/learning';

async function beliefsOf(settings, training, rows, asked) {
  const classifier = await fitClassifier(analysisOf({ task: 'classification', ...settings }), training, rows, runtime);
  return predictClasses(classifier, training, asked);
}

describe.each([
  { kind: 'boosting', leaves: 4, learningRate: 0.1 },
  { kind: 'forest', trees: 30, leafRows: 30 },
  { kind: 'linear' },
  { kind: 'average', members: [{ kind: 'linear' }, { kind: 'forest', trees: 10, leafRows: 30 }] },
])('$kind', (model) => {
  test.each([2, 3])('comes near the true probabilities of %i classes', async (classCount) => {
    const truthAt = (x) => {
      const odds = [1, Math.exp(2 * x), Math.exp(-2 * x)].slice(0, classCount);
      return odds.map((own) => own / mean(odds) / classCount);
    };
    const data = trainingOf(
      2500,
      (uniform, gauss) => {
        const x = gauss();
        let left = uniform();
        return [x, uniform(), truthAt(x).findIndex((p) => (left -= p) < 0)];
      },
      { classCount },
    );
    const { probabilities } = await beliefsOf({ model }, data, span(0, 2000), span(2000, 2500));
    const truth = [...data.features.columns[0].subarray(2000)].flatMap(truthAt);
    expect(mean(probabilities.map((p, i) => Math.abs(p - truth[i])))).toBeLessThan(0.06);
    expect(mean(probabilities) * classCount).toBeCloseTo(1, 12);
  });

  test('gives 0 to a class with no train rows, and is otherwise unchanged by it', async () => {
    const make = (codes, classCount) =>
      trainingOf(60, (uniform, _, row) => [uniform(), row === 0 ? codes[2] : codes[row % 2]], { classCount });
    const without = (await beliefsOf({ model }, make([0, 1, 2], 3), span(0, 50), span(50, 60))).probabilities;
    const { probabilities } = await beliefsOf({ model }, make([0, 2, 3], 4), span(0, 50), span(50, 60));
    expect(probabilities.filter((_, i) => i % 4 !== 1)).toEqual(without);
    expect(new Set(probabilities.filter((_, i) => i % 4 === 1))).toEqual(new Set([0]));
  });

  test.each([1, 2, 5])('gives probabilities from %i rows and no features', async (rows) => {
    const data = trainingOf(6, (_, __, row) => [row % 3], { classCount: 3 });
    const { probabilities } = await beliefsOf({ model }, data, span(0, rows), span(5, 6));
    expect(mean(probabilities) * 3).toBeCloseTo(1, 12);
    expect(Math.min(...probabilities)).toBeGreaterThanOrEqual(0);
  });
});

test('supplied probabilities pass through, and entropy and margin are floored at 0.05', async () => {
  const probabilities = [Float64Array.of(0.5, 1), Float64Array.of(0.25, 0), Float64Array.of(0.25, 0)];
  const data = { ...trainingOf(2, () => [NaN], { classCount: 3 }), probabilities };
  const ask = (kind) => beliefsOf({ model: { kind: 'supplied' }, u: { kind } }, data, span(0, 2), span(0, 2));
  expect([...(await ask('none')).probabilities]).toEqual([0.5, 0.25, 0.25, 1, 0, 0]);
  expect([...(await ask('margin')).u]).toEqual([0.75, 0.05]);
  expect([...(await ask('entropy')).u]).toEqual([expect.closeTo((1.5 * Math.log(2)) / Math.log(3), 12), 0.05]);
});

test.each([1, -1])('a risk grade becomes a monotone probability, whichever way it runs (%i)', async (direction) => {
  // Grades 1 to 4 have rates 0, 1, 1/2 and 1, so grades 2 and 3 are pooled.
  const grades = [1, 1, 2, 2, 3, 3, 4, 4, 0, 1.5, 2.5, 9];
  const events = [0, 0, 1, 1, 1, 0, 1, 1];
  const data = {
    ...trainingOf(12, (_, __, row) => [events[row] ?? NaN], { classCount: 2 }),
    score: Float64Array.from(grades, (grade) => direction * grade),
  };
  const { probabilities } = await beliefsOf({ model: { kind: 'supplied', score: 's' } }, data, span(0, 8), span(8, 12));
  expect([...probabilities]).toEqual([1, 0, 0.625, 0.375, 0.25, 0.75, 0, 1]);
});
