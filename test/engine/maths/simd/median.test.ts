import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomStream } from '#electron/engine/maths/random';
import { middleOf } from '#electron/engine/maths/simd/median';

function expectAsSorted(values) {
  const [before, sorted] = [values.slice(), values.toSorted()];
  const median = (sorted[(values.length - 1) >> 1] + sorted[values.length >> 1]) / 2;
  expect(middleOf(values)).toEqual({ median, least: sorted[0], most: sorted.at(-1) });
  expect(values).toEqual(before);
}

test('the median and range are those of the sorted values, for odd and even counts and with ties', () => {
  const distinct = fc.constantFrom(1, 2, 7, 1e6);
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 3000 }), distinct, fc.nat(), (length, distinct, seed) => {
      const random = randomStream(seed);
      expectAsSorted(Float64Array.from({ length }, () => Math.floor(random() * distinct) - 3));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each([1, -1])('an order that misleads the sample changes nothing (sign %i)', (sign) => {
  expectAsSorted(Float64Array.from({ length: 1280 }, (_, i) => sign * (i % 10 === 0 ? 5000 + i : i)));
});
