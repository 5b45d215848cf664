import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decimalPlaces } from '#electron/engine/stats/decimals';

const plainPlaces = (size, digits) => digits - 1 - Number(size.toExponential().split('e')[1]);

test('the decimal places of so many digits follow from the exponent, also beside each power of ten', () => {
  const powers = Array.from({ length: 615 }, (_, i) => Number(`1e${i - 306}`));
  const sizes = [
    ...powers.flatMap((power) => [power * (1 - 2 ** -52), power, power * (1 + 2 ** -52)]),
    ...fc.sample(fc.double({ min: 1e-306, max: 1e308, noNaN: true }), { seed: 1, numRuns: 2000 }),
  ];
  expect(sizes.filter((size) => decimalPlaces(size, 12) !== plainPlaces(size, 12))).toEqual([]);
});
