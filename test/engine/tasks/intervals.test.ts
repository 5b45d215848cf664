import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bandScore } from '#electron/engine/tasks/regression/intervals';
import { SCALES } from '#electron/engine/data/transform';
import { analyse, simulate, SUPPLIED } from '../../support/analyses';

const PLAIN = { transform: 'none' } as const;
const bandOf = (centre, u) => {
  const prediction = Float64Array.of(centre);
  return { prediction, low: prediction, high: prediction, u: Float64Array.of(u) };
};
const scoreOf = (y, centre, u = 1, transform = 'none') =>
  bandScore.scores(bandOf(centre, u), Float64Array.of(y), transform)[0];
function endsOf(centre, threshold, u = 1, options = PLAIN) {
  const { lower, upper } = bandScore.intervals(
    bandOf(centre, u),
    Int32Array.of(0),
    Float64Array.of(threshold),
    options,
  );
  return [lower[0], upper[0]];
}

/** A number of 1 to 17 digits, perhaps nudged by its last bits. */
const digits = fc
  .tuple(
    fc.double({ min: -10, max: 10, noNaN: true }),
    fc.noBias(fc.integer({ min: -1e9, max: 1e9 })),
    fc.integer({ min: 1, max: 17 }),
  )
  .map(([edge, drawn, count]) => Number((Math.abs(edge) > 1e-6 ? edge : drawn / 7e7).toPrecision(count)));
const nudge = fc.integer({ min: -3, max: 3 }).map((bits) => 1 + bits * Number.EPSILON);
const scaled = (value, exponent) => Number(`${value.toFixed(20)}e${exponent}`);
const pairs = fc
  .tuple(digits, digits, fc.integer({ min: -30, max: 30 }), fc.integer({ min: -16, max: 3 }), nudge, fc.boolean())
  .map(([a, b, exponent, gap, nudged, isTidy]) => {
    const centre = scaled(a, exponent);
    const y = centre + scaled(b, exponent + gap);
    return { centre, y: (isTidy ? Number(y.toPrecision(13)) : y) * nudged };
  });
const us = fc.constantFrom(1, 1, 3, 0.7, Math.PI, 1e-5);

test('the ends hold every outcome whose score is at most the threshold, at any size and number of digits', () => {
  fc.assert(
    fc.property(pairs, us, fc.integer({ min: 0, max: 20 }), ({ centre, y }, u, bits) => {
      const [lower, upper] = endsOf(centre, scoreOf(y, centre, u) * (1 + bits * Number.EPSILON), u);
      return lower <= y && y <= upper;
    }),
    { seed: 1, numRuns: 30_000 },
  );
});

test.each(['log', 'log1p'])('so do the ends on the %s scale', (transform) => {
  const { forward } = SCALES[transform];
  fc.assert(
    fc.property(pairs, us, ({ centre, y }, u) => {
      fc.pre(centre !== 0 && y !== 0);
      const [from, outcome] = [forward(Math.abs(centre)), Math.abs(y)];
      const [lower, upper] = endsOf(from, scoreOf(outcome, from, u, transform), u, { transform });
      return lower <= outcome && outcome <= upper;
    }),
    { seed: 1, numRuns: 10_000 },
  );
});

test('no end moves by more than a millionth of the half-width, or a few last bits', () => {
  fc.assert(
    fc.property(pairs, ({ centre, y }) => {
      const halfWidth = Math.abs(y - centre);
      const [lower, upper] = endsOf(centre, scoreOf(y, centre));
      const allowed = 1e-6 * halfWidth + 3 * Number.EPSILON * Math.abs(centre);
      return Math.abs(upper - centre - halfWidth) <= allowed && Math.abs(centre - lower - halfWidth) <= allowed;
    }),
    { seed: 1, numRuns: 10_000 },
  );
});

test('short decimals give short decimals as ends, at any scale, whichever row set the threshold', () => {
  const whole = fc.integer({ min: -99_999, max: 99_999 });
  fc.assert(
    fc.property(
      whole,
      whole,
      fc.nat(99_999),
      fc.integer({ min: -30, max: 30 }),
      us,
      (other, centre, gap, exponent, u) => {
        const at = (value) => Number(`${value}e${exponent}`);
        const ends = endsOf(at(centre), scoreOf(at(other + gap), at(other), u), u);
        expect(ends).toEqual([at(centre - gap), at(centre + gap)]);
      },
    ),
    { seed: 1, numRuns: 3000 },
  );
});

test.each([10 / 3, 0.1 + 0.2])('an outcome of %d that is always predicted is always covered', async (value) => {
  const records = simulate(200, 1, (uniform) => ({ x: uniform(), pred: value, y: value }));
  const fitted = { model: { kind: 'forest', trees: 3 }, features: ['x'], method: { kind: 'cv+', folds: 3 } };
  for (const settings of [{ model: SUPPLIED }, { model: SUPPLIED, transform: 'log' }, fitted])
    expect((await analyse(records, settings)).findings.overall.coverage).toBe(1);
});

test('adding 10¹² to outcomes and predictions leaves the same rows covered', async () => {
  const covered = async (offset) => {
    const records = simulate(2000, 1, (uniform, gauss) => {
      const pred = Math.round(1024 * uniform()) / 1024;
      return { pred: offset + pred, y: offset + pred + Math.round(100 * gauss()) / 1024 };
    });
    return (await analyse(records, { model: SUPPLIED })).findings.overall.covered;
  };
  expect(await covered(1e12)).toBe(await covered(0));
});
