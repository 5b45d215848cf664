import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pooledQuantiles } from '#electron/engine/stats/pooled-quantiles';
import { randomStream } from '#electron/engine/stats/random';
import { quantilesInPlace } from '#electron/engine/stats/select';

const SHARES = [0, 0.05, 0.25, 0.5, 0.75, 0.95, 1];
const SHAPES = {
  even: (draw) => draw,
  skewed: (draw) => draw ** -8,
  tied: (draw) => Math.floor(3 * draw),
  'all but constant': (draw) => (draw < 0.002 ? -1 : draw > 0.998 ? 9 : 4),
  'too wide for a double': (draw) => (2 * draw - 1) * 1.7e308,
  'too narrow for a double': (draw) => draw * 1e-320,
  'partly infinite': (draw) => (draw > 0.99 ? Infinity : draw),
};

test.each(Object.entries(SHAPES))('pooled quantiles are those of the joined lists: %s', (_, shape) => {
  fc.assert(
    fc.property(fc.array(fc.nat(3000), { maxLength: 4 }), fc.nat(), (lengths, seed) => {
      const random = randomStream(seed);
      const lists = [...lengths, 1].map((length) => Float64Array.from({ length }, () => shape(random())));
      const joined = () => Float64Array.from(lists.flatMap((list) => [...list]));
      const before = joined();
      expect(pooledQuantiles(lists, SHARES)).toEqual(quantilesInPlace(joined(), SHARES));
      expect(Buffer.from(joined().buffer).equals(Buffer.from(before.buffer))).toBe(true);
    }),
    { seed: 1, numRuns: 40 },
  );
});
