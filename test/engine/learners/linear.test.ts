import { describe, expect, test } from 'vitest';
import { designRows, fitDesign } from '#electron/engine/learners/design-matrix';
import { leaveOneOut } from '#electron/engine/learners/linear/leave-one-out';
import { fitLinear, predictLinear } from '#electron/engine/learners/linear/linear';
import { linearScore } from '#electron/engine/learners/linear/normal-equations';
import { mean, runtime, span, trainingOf } from '../../support/learning';

function fit(ridge, examples, rows) {
  const goal = examples.classCount ? { kind: 'classes', count: examples.classCount } : { kind: 'centre' };
  return fitLinear({ model: { kind: 'linear', ridge }, goal, examples, rows } as never, runtime);
}

function largestGap(a, b) {
  return Math.max(...Array.from(a, (value: number, i) => Math.abs(value - b[i])));
}

test('the design standardises, marks what is missing, and counts the unseen as average', () => {
  const cells = [
    [1, 0, 7],
    [3, 0, 7],
    [NaN, 1, 7],
    [5, 1, 7],
    [7, 2, NaN],
  ];
  const { features } = trainingOf(5, (_, __, row) => [...cells[row], 0], { levelCounts: [0, 3] });
  const design = fitDesign(features, span(0, 4));
  expect(design.width).toBe(4);
  expect([...designRows(design, features, Int32Array.of(0, 2, 4))]).toEqual([
    ...[-1, -0.25, 0.5, -0.5],
    ...[0, 0.75, -0.5, 0.5],
    ...[2, -0.25, 0, 0],
  ]);
});

describe('least squares', () => {
  test('recovers a plane to 12 digits through duplicate, nearly collinear and far-off columns', () => {
    const data = trainingOf(
      300,
      (uniform, gauss) => {
        const [a, level, year] = [gauss(), Math.floor(3 * uniform()), 2000 + uniform()];
        const near = a + 1e-4 * gauss();
        return [a, 2 * a, near, level, year, 3 * a - 2 * near + [0, 5, -1][level] + (year - 2000)];
      },
      { levelCounts: [0, 0, 0, 3] },
    );
    const fitted = predictLinear(fit(0, data, span(0, 200)), data.features, span(0, 300));
    expect(largestGap(fitted, data.y)).toBeLessThan(1e-12);
  });

  test('ridge shrinks a standardised slope by (n − 1) / (n − 1 + ridge), and leaves the mean', () => {
    const data = trainingOf(11, (_, __, row) => [row, 100 + 2 * (row - 5)]);
    expect(
      largestGap(predictLinear(fit(10, data, span(0, 11)), data.features, Int32Array.of(5, 10)), [100, 105]),
    ).toBeLessThan(1e-12);
  });

  test('leaving one out by leverage equals refitting, also for the only row of a level', () => {
    const data = trainingOf(
      45,
      (uniform, gauss, row) => [gauss(), uniform() < 0.2 ? NaN : gauss(), row === 7 ? 2 : row % 2, gauss()],
      { levelCounts: [0, 0, 3] },
    );
    const rows = span(0, 40);
    const { design, coefficients, residuals } = leaveOneOut({ kind: 'linear', ridge: 0 }, data, rows);
    const matrix = designRows(design, data.features, span(0, 45));
    for (const left of rows) {
      const refit = predictLinear(
        fit(
          0,
          data,
          rows.filter((row) => row !== left),
        ),
        data.features,
        span(0, 45),
      );
      const closed = refit.map((_, row) =>
        linearScore(coefficients, left * (design.width + 1), matrix, row, design.width),
      );
      expect(largestGap(closed, refit)).toBeLessThan(1e-12);
      expect(residuals[left]).toBeCloseTo(data.y[left] - refit[left], 12);
    }
  });
});

describe('logistic regression', () => {
  test.each([2, 4])('with no penalty gives each level its own shares of %i classes', (classCount) => {
    const data = trainingOf(
      600,
      (uniform, _, row) => [row % 3, Math.floor(classCount * uniform() ** (1 + (row % 3)))],
      { levelCounts: [3], classCount },
    );
    const shares = [0, 1, 2].flatMap((level) =>
      [...span(0, classCount)].map((code) =>
        mean(data.y.filter((_, row) => row % 3 === level).map((y) => Number(y === code))),
      ),
    );
    expect(largestGap(predictLinear(fit(0, data, span(0, 600)), data.features, span(0, 3)), shares)).toBeLessThan(1e-3);
  });

  test('stays finite when a plane separates the classes', () => {
    const data = trainingOf(40, (_, __, row) => [row, Number(row >= 20)], { classCount: 2 });
    const probabilities = predictLinear(fit(0, data, span(0, 40)), data.features, Int32Array.of(0, 39));
    expect(largestGap(probabilities, [1, 0, 0, 1])).toBeLessThan(1e-6);
  });
});
