import { expect, test } from 'vitest';
import { crossValidateBoosting, withRoundsFixed } from '#electron/engine/learners/boosting/boosting';
import { softmaxLoss } from '#electron/engine/learners/boosting/softmax-loss';
import { heldOutParts } from '#electron/engine/learners/held-out-parts';
import { probabilitiesOf } from '#electron/engine/learners/softmax';
import { randomStream } from '#electron/engine/stats/random';
import { runtime, span, trainingOf } from '../../support/learning';

test('odds give the probabilities, derivatives, steps and loss of plain scores, however far those drift', () => {
  const [count, classes] = [12, 4];
  const random = randomStream(1, 'odds');
  const rows = span(0, count);
  const y = Float64Array.from(rows, (row) => row % classes);
  const derivatives = { gradients: new Float64Array(count), weights: new Float64Array(count) };
  const start = [0, 1, -1, 0.5];
  const scores = softmaxLoss(classes).scoresFrom(start, y, derivatives);
  const plain = new Float64Array(count * classes).map((_, i) => start[i % classes]);
  // The scores pass 1,000, whose exponential no double holds.
  for (let round = 0; round < 400; round++) {
    for (let code = 0; code < classes; code++) {
      const values = [3 + random() / 5, 3 + random() / 5];
      const leafOf = Uint16Array.from(rows, () => Number(random() < 0.5));
      scores.add(code, values, leafOf, rows);
      for (const row of rows) plain[row * classes + code] += values[leafOf[row]];
    }
    scores.endRound();
  }
  const expected = probabilitiesOf(plain, classes);
  const outputs = new Float64Array(plain.length);
  scores.writeOutputs(rows, outputs, 0);
  outputs.forEach((probability, i) => expect(probability).toBeCloseTo(expected[i], 10));
  const loss = rows.reduce((sum, row) => sum - Math.log(expected[row * classes + y[row]]), 0);
  expect(scores.loss(rows)).toBeCloseTo(loss, 9);

  scores.differentiate(2, rows);
  const ranges = [0, 6].map((first) => ({ start: first, end: first + 6 }));
  const steps = scores.steps({ rows, order: rows, ranges, leafOf: Uint16Array.from(rows, (row) => Number(row >= 6)) });
  ranges.forEach(({ start: first, end }, leaf) => {
    const own = Array.from(span(first, end), (row: number) => [Number(y[row] === 2), expected[row * classes + 2]]);
    const gradient = own.reduce((sum, [is, p]) => sum + is - p, 0);
    expect(steps[leaf]).toBeCloseTo(gradient / own.reduce((sum, [, p]) => sum + p * (1 - p), 1), 9);
  });
});

test.each([
  [3, 5],
  [100, 1],
])('early stopping for %i classes follows %i of the folds', (count, folds) => {
  const examples = trainingOf(400, (uniform, gauss, row) => [
    (row % count) / count + 0.2 * gauss(),
    uniform(),
    row % count,
  ]);
  const model = { kind: 'boosting', trees: 12, leaves: 4, learningRate: 0.3, earlyStopping: true } as const;
  const job = { model, goal: { kind: 'classes', count } as const, examples, rows: span(0, 400), seed: 1 };
  const asked = (fit) => {
    let checks = 0;
    return [fit({ ...runtime, cancelled: () => checks++ < 0 }), checks];
  };
  // Cancelling is asked about once for each tree, so equal counts mean equal work.
  expect(asked((own) => withRoundsFixed(job, own))).toEqual(
    asked((own) => crossValidateBoosting(job, own, heldOutParts(job).slice(0, folds)).model),
  );
});
