import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normal, randomStream } from '#electron/engine/stats/random';
import { NearLines } from '#electron/engine/stats/simd/near-lines';

/** How a coefficient is drawn, for a line. */
const KINDS = {
  near: (z) => 3 + z() * z() * 1e-3,
  'far apart': (z) => z(),
  'apart by rounding alone': (z) => 1e6 + z() * 1e-10,
  'apart by little more than rounding': (z) => 1 + z() * 1e-13,
  identical: () => 2,
  tied: (z) => Math.round(z()) / 10,
  'closer than singles can tell': (z) => Math.sign(Math.round(z())) + z() * 1e-8,
  'one wild, and first': (z, line) => z() * (line === 0 ? 1e7 : 1),
  'heavy-tailed': (z) => z() ** -5,
  tiny: (z) => z() * 1e-310,
  huge: (z) => z() * 1e290,
};

test.each(Object.entries(KINDS))(
  'the median is that of every line worked out, and the range holds all: %s',
  (_, draw) => {
    const sizes = [fc.integer({ min: 1, max: 700 }), fc.integer({ min: 1, max: 24 })] as const;
    fc.assert(
      fc.property(...sizes, fc.nat(), (count, depth, seed) => {
        const random = randomStream(seed);
        const z = () => normal(random);
        const coefficients = Float64Array.from({ length: count * depth }, (_, at) => draw(z, Math.floor(at / depth)));
        const lines = new NearLines(coefficients, depth);
        for (const length of [6, 1]) {
          const points = Float64Array.from({ length: length * depth }, () => (random() < 0.2 ? 0 : z()));
          for (let point = 0; point < length; point++) {
            const x = points.subarray(point * depth, (point + 1) * depth);
            const sorted = Float64Array.from({ length: count }, (_, line) =>
              x.reduce((sum, value, k) => sum + value * coefficients[line * depth + k], 0),
            ).sort();
            const [low, high] = [sorted[(count - 1) >> 1], sorted[count >> 1]];
            lines.moveTo(points, point);
            expect(lines.median()).toBe(low + (high - low) / 2);
            const [least, most] = lines.range();
            expect(least <= sorted[0] && most >= sorted[count - 1]).toBe(true);
          }
        }
      }),
      { seed: 1, numRuns: 60 },
    );
  },
);

test('the range is hardly wider than the lines are apart', () => {
  const lines = new NearLines(Float64Array.of(10, 1, 10.5, 1, 10, 0.5), 2);
  lines.moveTo(Float64Array.of(1, 2), 0);
  expect(lines.range()).toEqual([expect.closeTo(11, 4), expect.closeTo(12.5, 4)]);
});
