import { expect, test } from 'vitest';
import { driftTests, profileOf } from '#electron/engine/stats/distribution-shift';
import { normal, randomStream } from '#electron/engine/stats/random';
import { allRows } from '#electron/engine/stats/rows';

function subjectOf(before, after, levelCount = 0) {
  const profile = structuredClone(profileOf(Float64Array.from(before), levelCount, allRows(before.length)));
  return { name: 'x', of: 'column' as const, profile, values: Float64Array.from(after), rows: allRows(after.length) };
}

const testOf = (before, after, levelCount = 0) => driftTests([subjectOf(before, after, levelCount)])[0];
const draw = (count, random, value) => Array.from({ length: count }, () => value(random));

/** Codes as a later file gets them: every level that the first sample lacks shares one. */
function closedVocabulary(before, after) {
  const codes = new Map([...new Set(before)].map((level, code) => [level, code]));
  const recoded = (levels) => levels.map((level) => codes.get(level) ?? codes.size);
  return subjectOf(recoded(before), recoded(after), codes.size + 1);
}

const KINDS = {
  'smooth numbers': [normal, subjectOf],
  'tied numbers with gaps': [(random) => (random() < 0.3 ? NaN : Math.round(normal(random))), subjectOf],
  'a few levels': [(random) => (random() < 0.05 ? NaN : Math.floor(5 * random() ** 2)), (a, b) => subjectOf(a, b, 5)],
  'a long tail of levels': [(random) => Math.floor(1 / (1 - random()) ** 2), closedVocabulary],
};

test.each(Object.keys(KINDS))('false alarms on %s stay within 5%, at any sizes', (kind) => {
  const [value, subject] = KINDS[kind];
  const runs = 400;
  for (const [n, m] of [
    [4, 6],
    [300, 3],
    [30, 600],
    [400, 400],
  ]) {
    const random = randomStream(n, kind);
    const alarms = draw(
      runs,
      random,
      () => driftTests([subject(draw(n, random, value), draw(m, random, value))])[0].drifted,
    );
    expect(alarms.filter(Boolean).length / runs).toBeLessThanOrEqual(0.05 + 2 * Math.sqrt((0.05 * 0.95) / runs));
  }
});

test('finds a shift of a quarter of a standard deviation, and only there', () => {
  const random = randomStream(1);
  const subjects = [0, 0.25, 0].map((shift) =>
    subjectOf(
      draw(3000, random, normal),
      draw(3000, random, () => normal(random) + shift),
    ),
  );
  const tests = driftTests(subjects);
  expect(tests.map(({ drifted }) => drifted)).toEqual([false, true, false]);
  expect(tests[1].adjustedPValue).toBe(3 * tests[1].pValue);
  // 2Φ(0.125) − 1, within three standard errors.
  expect(Math.abs(tests[1].effect - 0.0995)).toBeLessThan(3 * Math.sqrt(0.5 / 3000));
});

test.each([
  ['a constant that rises', Array(50).fill(1), Array(50).fill(2), 0, 1],
  ['a constant that falls', Array(50).fill(1), Array(50).fill(0), 0, 1],
  ['values that go missing', Array(50).fill(1), Array(50).fill(1).fill(NaN, 30), 0, 0.4],
  ['an empty column that fills', Array(50).fill(NaN), Array(50).fill(1), 0, 1],
  ['a new level', Array(100).fill(0).fill(1, 50), Array(100).fill(0).fill(1, 40).fill(7, 80), 2, 0.2],
  ['a new level beside a rare one', Array(100).fill(0).fill(1, 99), Array(100).fill(0).fill(2, 70), 3, 0.29],
])('finds %s, and measures it', (_, before, after, levelCount, effect) => {
  expect(testOf(before, after, levelCount)).toMatchObject({ drifted: true, effect: expect.closeTo(effect, 12) });
});

test('finds small changes in many levels', () => {
  const codes = (rowsOf) => Array.from({ length: 40 }, (_, code) => Array(rowsOf(code)).fill(code)).flat();
  expect(
    testOf(
      codes(() => 100),
      codes((code) => (code % 2 ? 122 : 78)),
      40,
    ).drifted,
  ).toBe(true);
});

test.each([
  [[], [1, 2]],
  [[1, 2], []],
  [[NaN], [NaN]],
  [
    [0, 1, 1],
    [1, 0, 1],
  ],
])('sees no drift from %j to %j', (before, after) => {
  for (const levelCount of [0, 2]) expect(testOf(before, after, levelCount)).toMatchObject({ effect: 0, pValue: 1 });
});

test('a profile stays small however many rows it sums up', () => {
  const profile = profileOf(Float64Array.from(draw(50_000, randomStream(2), normal)), 0, allRows(50_000));
  expect(profile.cuts).toHaveLength(100);
  expect(profile.counts.reduce((sum, count) => sum + count)).toBe(50_000);
});
