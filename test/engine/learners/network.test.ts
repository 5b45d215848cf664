import { expect, test } from 'vitest';
import { normal, randomStream } from '#electron/engine/stats/random';
import { fitNetwork, predictNetwork } from '#electron/engine/learners/network';
import { multiply } from '#electron/engine/learners/network/layers';
import { serialRuntime } from '#electron/engine/runtime';
import { attempt } from '#shared/problem';

function examplesOf(count, seed, answer) {
  const random = randomStream(seed, 'network');
  const points = Array.from({ length: count }, () => [2 * random() - 1, 2 * random() - 1]);
  return {
    count,
    inputs: Float64Array.from(points.flat()),
    targets: Float64Array.from(points.flatMap((point) => answer(point, random))),
  };
}

function meanError(network, { count, inputs, targets }) {
  return (
    predictNetwork(network, inputs, count).reduce((sum, answer, at) => sum + Math.abs(answer - targets[at]), 0) /
    targets.length
  );
}

const OPTIONS = { hidden: [10, 6], readout: 'values' as const, seed: 1 };
const noise = (_, random) => [normal(random)];

test('multiplies matrices of any shape as the plain sum does', () => {
  for (const [m, n, k] of [
    [1, 1, 1],
    [5, 3, 2],
    [8, 4, 7],
    [3, 2, 0],
  ]) {
    const [a, b] = [m, n].map((rows) => Float64Array.from({ length: rows * k }, (_, at) => Math.sin(at + rows)));
    const out = new Float64Array(m * n).fill(NaN);
    multiply(a, b, out, m, n, k);
    const plain = (i, j) => a.slice(i * k, (i + 1) * k).reduce((sum, value, p) => sum + value * b[j * k + p], 0);
    expect([...out]).toEqual([...out.keys()].map((at) => plain(Math.floor(at / n), at % n)));
  }
});

test('learns a product, which no line can, in any units and beside a constant', () => {
  const answer = ([a, b]) => [5000 + 1000 * a * b, 7];
  const network = fitNetwork(examplesOf(1000, 1, answer), OPTIONS, serialRuntime());
  // The best line's mean error over both outputs is 125.
  expect(meanError(network, examplesOf(500, 2, answer))).toBeLessThan(12.5);
});

test('learns shares from outcomes of 0 and 1', () => {
  const share = ([a]) => [1 / (1 + Math.exp(3 - 6 * Math.abs(a)))];
  const drawn = (point, random) => [Number(random() < share(point)[0])];
  const network = fitNetwork(examplesOf(5000, 1, drawn), { ...OPTIONS, readout: 'shares' }, serialRuntime());
  expect(meanError(network, examplesOf(500, 2, share))).toBeLessThan(0.05);
});

test('stops early on noise, and keeps weights that have not learned it', () => {
  let rounds = 0;
  const network = fitNetwork(examplesOf(300, 1, noise), OPTIONS, serialRuntime({ progress: () => rounds++ }));
  expect(rounds).toBeLessThan(15);
  expect(
    meanError(
      network,
      examplesOf(500, 2, () => [0]),
    ),
  ).toBeLessThan(0.3);
});

test('is fixed by its seed, and answers for a row alike in any company', () => {
  const examples = examplesOf(200, 1, ([a], random) => [a + normal(random)]);
  const [first, again, other] = [1, 1, 2].map((seed) =>
    fitNetwork(examples, { ...OPTIONS, hidden: [3], seed }, serialRuntime()),
  );
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
  expect(predictNetwork(first, examples.inputs.slice(2 * 133, 2 * 134), 1)[0]).toBe(
    predictNetwork(first, examples.inputs, 200)[133],
  );
});

test('can be cancelled', async () => {
  const outcome = await attempt(() =>
    fitNetwork(examplesOf(20, 1, noise), OPTIONS, serialRuntime({ cancelled: () => true })),
  );
  expect(outcome).toMatchObject({ problem: { code: 'cancelled' } });
});
