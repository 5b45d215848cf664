import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normal, randomStream } from '#electron/engine/maths/random';
import { rowProducts } from '#electron/engine/maths/simd/products';

function expectPlainSums(rows, columns, depth, seed) {
  const random = randomStream(seed);
  const [a, b] = [rows, columns].map((count) => Float64Array.from({ length: count * depth }, () => normal(random)));
  const plain = Float64Array.from({ length: rows * columns }, (_, at) => {
    let sum = 0;
    for (let k = 0; k < depth; k++) sum += a[Math.floor(at / columns) * depth + k] * b[(at % columns) * depth + k];
    return sum;
  });
  expect(rowProducts(a, b, depth, new Float64Array(rows * columns))).toEqual(plain);
}

test('every product is the very number that a plain loop gives, whatever is left over from a tile', () => {
  const count = fc.integer({ min: 1, max: 23 });
  fc.assert(fc.property(count, count, count, fc.nat(), expectPlainSums), { seed: 1 });
});

test('so it is over several chunks, and with rows longer than a chunk', () => {
  expectPlainSums(3, 2001, 21, 1);
  expectPlainSums(5, 9, 20_000, 2);
});
