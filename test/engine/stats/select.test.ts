import fc from 'fast-check';
import { expect, test } from 'vitest';
import { drawAt, deriveSeed, randomStream } from '#electron/engine/stats/random';
import { countBelow, quantilesInPlace, selectInPlace } from '#electron/engine/stats/select';

test('selection gives what sorting gives, with ties and past the sampling cut-off', () => {
  const sizes = fc.record({ length: fc.integer({ min: 1, max: 5000 }), distinct: fc.integer({ min: 1, max: 9999 }) });
  fc.assert(
    fc.property(sizes, fc.nat(), ({ length, distinct }, seed) => {
      const random = randomStream(seed);
      const values = Float64Array.from({ length }, () => Math.floor(random() * distinct));
      const sorted = values.toSorted();
      const index = seed % length;
      expect(selectInPlace(values, index)).toBe(sorted[index]);
      expect(countBelow(sorted, sorted[index])).toBe(sorted.indexOf(sorted[index]));
    }),
    { seed: 1 },
  );
});

test('quantiles interpolate between order statistics', () => {
  expect(quantilesInPlace(Float64Array.of(4, 1, 3, 2), [0, 0.25, 0.5, 1])).toEqual([1, 1.75, 2.5, 4]);
});

test('several quantiles at once are each what it would be alone', () => {
  const values = fc.array(fc.integer({ min: 0, max: 30 }), { minLength: 1, maxLength: 60 });
  const shares = fc.array(
    fc.nat(40).map((step) => step / 40),
    { maxLength: 12 },
  );
  fc.assert(
    fc.property(values, shares, (some, unsorted) => {
      const ascending = unsorted.toSorted((a, b) => a - b);
      const alone = ascending.map((share) => quantilesInPlace(Float64Array.from(some), [share])[0]);
      expect(quantilesInPlace(Float64Array.from(some), ascending)).toEqual(alone);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('first draws from small seeds, and draws by place, are uniform', () => {
  const n = 4000;
  const key = deriveSeed(1, 'rows');
  for (const draw of [(i) => randomStream(i)(), (i) => drawAt(key, i)]) {
    const mean = Array.from({ length: n }, (_, i) => draw(i)).reduce((a, b) => a + b) / n;
    expect(Math.abs(mean - 0.5)).toBeLessThan(4 * Math.sqrt(1 / 12 / n));
  }
});
