import { expect, test } from 'vitest';
import { analyse, BY_ROLE, meanAndMargin, simulate } from '../../support/analyses';
import { given, patients, promising } from '../../support/risks';

async function repeat(times, run) {
  const results = [];
  for (let seed = 0; seed < times; seed++) results.push(await run(seed));
  return results;
}

/** A count of failures that a true share `limit` exceeds under once in ten thousand tries. */
function expectRarely(failures, limit) {
  const { length } = failures;
  expect(failures.filter(Boolean).length).toBeLessThanOrEqual(
    length * limit + 4 * Math.sqrt(length * limit * (1 - limit)),
  );
}

const CELLS = ['F', 'M'].flatMap((sex) => ['A', 'B', 'C'].map((site) => ({ sex, site })));
/** Scores are uniform over a unit interval that starts here, so the true rate of any cut-off is known exactly. */
const startOf = ({ sex, site }, died) => 0.5 * died - 0.15 * Number(sex === 'F') + 0.1 * Number(site === 'B');
const below = (cutoff, cell, died) => Math.min(1, Math.max(0, cutoff - startOf(cell, died)));
const LEVELS = [
  ['sex', 'F'],
  ['sex', 'M'],
  ['site', 'A'],
  ['site', 'B'],
  ['site', 'C'],
].map(([column, level]) => CELLS.filter((cell) => cell[column] === level));
const meanOver = (cells, rate) => cells.reduce((sum, cell) => sum + rate(cell), 0) / cells.length;

async function cutoffs(promise, seed, more) {
  const records = simulate(700, seed, (uniform, _, row) => {
    const [cell, died] = [CELLS[Math.floor(6 * uniform())], Number(uniform() < 0.5)];
    return { ...cell, died, score: startOf(cell, died) + uniform(), role: row < 690 ? 'calibration' : 'test' };
  });
  const settings = promising(promise, {
    model: { kind: 'supplied', score: 'score' },
    groups: ['sex', 'site'],
    split: BY_ROLE,
    ...more,
  });
  const { cutoffRules } = (await analyse(records, settings)).findings;
  return cutoffRules.map(({ cutoffs: [{ value }] }) => value);
}

/** For each level: the true share of events below the first cut-off, then of non-events above the second. */
const errorsOf = ([ruleOut, ruleIn]) => [
  ...LEVELS.map((cells) => meanOver(cells, (cell) => below(ruleOut, cell, 1))),
  ...LEVELS.map((cells) => meanOver(cells, (cell) => 1 - below(ruleIn, cell, 0))),
];

test('under strictest, sensitivity and specificity hold in every level: on average, and at a stated confidence', async () => {
  const plain = await repeat(150, async (seed) => errorsOf(await cutoffs('both', seed, {})));
  const confident = await repeat(300, async (seed) =>
    errorsOf(await cutoffs('both', seed, { calibrationConfidence: 0.9 })),
  );
  for (let level = 0; level < 2 * LEVELS.length; level++) {
    const { mean, margin } = meanAndMargin(plain.map((errors) => errors[level]));
    expect(mean).toBeLessThan(0.1 + margin);
    expectRarely(
      confident.map((errors) => errors[level] > 0.1),
      0.1,
    );
  }
});

test('each of those promises alone has the cut-off that it has under both, and pooling fails women', async () => {
  expect([...(await cutoffs('sensitivity', 1, {})), ...(await cutoffs('specificity', 1, {}))]).toEqual(
    await cutoffs('both', 1, {}),
  );
  const pooled = await repeat(30, async (seed) => errorsOf(await cutoffs('both', seed, { balance: 'none' }))[0]);
  expect(meanAndMargin(pooled).mean).toBeGreaterThan(0.13);
});

test.each([
  ['npv', (cutoff, died) => meanOver(CELLS, (cell) => below(cutoff, cell, died)), 1],
  ['ppv', (cutoff, died) => meanOver(CELLS, (cell) => 1 - below(cutoff, cell, died)), 0],
])('%s holds at its confidence, with a cut-off that decides many rows', async (promise, decided, wrong) => {
  const found = (await repeat(150, (seed) => cutoffs(promise, seed, { alpha: 0.2 }))).flat();
  expectRarely(
    found.map((cutoff) => decided(cutoff, wrong) > 0.2 * (decided(cutoff, 0) + decided(cutoff, 1))),
    0.1,
  );
  expect(meanAndMargin(found.map((cutoff) => decided(cutoff, 1 - wrong))).mean).toBeGreaterThan(0.4);
});

test('at most 5% of audits of a model that treats groups alike report a gap, and a real gap is found', async () => {
  const differs = async (seed, bias) =>
    (await analyse(patients(600, seed, bias), { ...given(0.25), groups: ['sex', 'site'] })).findings.gaps.some(
      ({ verdict }) => verdict === 'differs',
    );
  expect((await repeat(400, (seed) => differs(seed, 0))).filter(Boolean).length).toBeLessThanOrEqual(0.05 * 400);
  expect(await repeat(10, (seed) => differs(seed, 1.5))).not.toContain(false);
});
