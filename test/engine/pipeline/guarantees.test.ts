import { expect, test } from 'vitest';
import { thresholdRank } from '#electron/engine/stats/rank';
import { applyCalibration } from '#electron/engine/pipeline/apply';
import { createPipeline } from '#electron/engine/pipeline/pipeline';
import { rowDetailOf } from '#electron/engine/results/row-detail';
import { serialRuntime } from '#electron/engine/runtime';
import { countByKey } from '#electron/engine/stats/rows';
import { guaranteeOf } from '#shared/wording/guarantee';
import { analyse, BY_ROLE, codesOf, meanAndMargin, resultRecords, simulate, SUPPLIED } from '../../support/analyses';
import { tableOf } from '../../support/tables';

async function repeat(times, run) {
  const results = [];
  for (let seed = 0; seed < times; seed++) results.push(await run(seed));
  return results;
}

function expectAtMost(values, limit) {
  const { mean, margin } = meanAndMargin(values);
  expect(mean).toBeLessThan(limit + margin);
}

/** Cells of 12, 19, 45 and 99 calibration rows, each with its own noise, and 100 test rows. */
function cells(seed) {
  return [12, 19, 45, 99].flatMap((n, cell) =>
    simulate(n + 100, 4 * seed + cell, (_, gauss, row) => ({
      sex: cell % 2 ? 'M' : 'F',
      site: cell < 2 ? 'A' : 'B',
      pred: 50,
      y: 50 + (1 + 2 * cell) * gauss(),
      role: row < n ? 'calibration' : 'test',
    })),
  );
}

test('each cell is covered at k/(n + 1), and at most 5% of sound audits accuse any group', async () => {
  const settings = { model: SUPPLIED, groups: ['sex', 'site'], split: BY_ROLE };
  const audits = await repeat(600, async (seed) => (await analyse(cells(seed), settings)).findings.groups);
  const cellPlaces = audits[0].flatMap(({ kind }, place) => (kind === 'cell' ? [place] : []));
  expect(cellPlaces).toHaveLength(4);
  for (const place of cellPlaces) {
    const n = audits[0][place].calibrationRows;
    const { mean, margin } = meanAndMargin(audits.map((groups) => groups[place].coverage));
    expect(Math.abs(mean - thresholdRank(n, 0.1) / (n + 1))).toBeLessThan(margin);
  }
  const accusing = audits.filter((groups) => groups.some(({ verdict }) => verdict === 'under-covered'));
  expect(accusing.length / audits.length).toBeLessThanOrEqual(0.05);
});

test('with calibration confidence γ, a share γ of thresholds cover the target', async () => {
  const settings = { model: SUPPLIED, split: BY_ROLE, calibrationConfidence: 0.8 };
  const short = await repeat(400, async (seed) => {
    const records = simulate(61, seed, (uniform, _, row) => ({
      pred: 0,
      y: uniform(),
      role: row ? 'calibration' : 'test',
    }));
    // Outcomes are uniform, so an upper end is its own true coverage.
    return Number(resultRecords((await analyse(records, settings)).test)[0].cp_upper < 0.9);
  });
  expectAtMost(short, 0.2);
});

test('balancing classes covers a rare class that pooling fails', async () => {
  const model = { kind: 'supplied', probabilities: { died: 'risk' }, otherClass: 'lived' };
  const audits = await repeat(100, async (seed) => {
    const records = simulate(800, seed, (uniform) => {
      const risk = 0.5 * uniform() ** 2;
      return { risk, y: uniform() < risk ? 'died' : 'lived' };
    });
    return (await analyse(records, { task: 'classification', model, balance: 'classes', seed })).findings;
  });
  for (const place of [0, 1])
    expectAtMost(
      audits.map(({ groups }) => 1 - groups[place].coverage),
      0.1,
    );
  expect(meanAndMargin(audits.map(({ pooled }) => pooled.groups[0].coverage)).mean).toBeLessThan(0.6);
});

test('randomised adaptive sets cover at k/(n + 1) even when every row has the same probabilities', async () => {
  const model = { kind: 'supplied', probabilities: { a: 'pa', b: 'pb' } };
  const method = { kind: 'split', score: 'aps', randomized: true };
  const coverages = await repeat(150, async (seed) => {
    const records = simulate(198, seed, (uniform) => ({ pa: 0.7, pb: 0.3, y: uniform() < 0.7 ? 'a' : 'b' }));
    return (await analyse(records, { task: 'classification', model, method, seed })).findings.overall.coverage;
  });
  const { mean, margin } = meanAndMargin(coverages);
  expect(Math.abs(mean - 0.9)).toBeLessThan(margin);
});

test('randomised sets keep their coverage when patients are scored one to a file', async () => {
  const patient = (uniform) => {
    const pa = 0.5 + 0.5 * uniform();
    return { pa, y: uniform() < pa ? 'a' : 'b' };
  };
  const model = { kind: 'supplied', probabilities: { a: 'pa' } };
  // Under this seed, a draw fixed by a row's number alone is 0.95 for every first row.
  const settings = {
    task: 'classification',
    model,
    method: { kind: 'split', score: 'aps', randomized: true },
    seed: 10,
  };
  const { calibration } = (await analyse(simulate(4000, 1, patient), settings)).test;
  const missed = await repeat(300, async (seed) => {
    const { evaluation } = await applyCalibration(
      calibration,
      tableOf(simulate(1, seed + 2, patient)),
      serialRuntime(),
    );
    return 1 - evaluation.judgement.covered[0];
  });
  expectAtMost(missed, 0.1);
});

const SCORED = { task: 'outliers', target: 'label', outlierValue: 1, model: { kind: 'supplied', score: 'score' } };

function screened(seed) {
  return simulate(900, seed, (uniform, gauss) => {
    const site = uniform() < 0.25 ? 'small' : 'large';
    const label = Number(uniform() < 0.08);
    return { site, label, score: gauss() + (site === 'small' ? 1.5 : 0) + 4 * label };
  });
}

test('false alarms stay at or under α in each group, where one pooled threshold triples them in one', async () => {
  const audits = await repeat(
    120,
    async (seed) => (await analyse(screened(seed), { ...SCORED, groups: ['site'], seed })).findings,
  );
  for (const place of [0, 1])
    expectAtMost(
      audits.map(({ groups }) => groups[place].falseAlarmRate),
      0.1,
    );
  expect(meanAndMargin(audits.map(({ pooled }) => pooled.groups[1].falseAlarmRate)).mean).toBeGreaterThan(0.3);
});

test('the false discovery rate stays at or under α, and outliers are still found', async () => {
  const settings = { ...SCORED, groups: ['site'], method: { kind: 'split', control: 'fdr' } };
  const audits = await repeat(
    120,
    async (seed) => (await analyse(screened(seed), { ...settings, seed })).findings.overall,
  );
  expectAtMost(
    audits.map(({ falseAlarms, caught }) => falseAlarms / Math.max(1, falseAlarms + caught)),
    0.1,
  );
  expect(meanAndMargin(audits.map(({ recall }) => recall)).mean).toBeGreaterThan(0.8);
});

test('repeats show the spread of coverage that the beta-binomial law predicts', async () => {
  const records = simulate(398, 1, (_, gauss) => ({ pred: 0, y: gauss() }));
  const { stability } = (await analyse(records, { model: SUPPLIED, repeats: 400 })).findings;
  const [{ mean, percentiles }] = stability.groups;
  const deviation = Math.sqrt(0.09 * (1 / 199 + 1 / 201));
  expect(Math.abs(mean - 0.9)).toBeLessThan((4 * deviation) / Math.sqrt(400));
  // A 5th-to-95th spread is 3.29 deviations, and from 400 draws has a standard error of 0.15 of one.
  expect(Math.abs((percentiles[4] - percentiles[0]) / deviation - 3.29)).toBeLessThan(0.6);
});

test('under false discovery control, every figure, verdict and threshold follows the real flags', async () => {
  const records = screened(1).map((record) => ({ ...record, score: record.score - 1.5 * record.label }));
  const settings = { ...SCORED, groups: ['site'], method: { kind: 'split', control: 'fdr' }, repeats: 20 };
  const { findings, test: evaluation } = await analyse(records, settings);
  const rows = resultRecords(evaluation).map((row) => ({ ...row, ...records[row.cp_row - 1] }));
  for (const group of findings.groups) {
    const clean = rows.filter(({ site, label }) => site === group.by.site && !label);
    const flagged = clean.filter(({ cp_flagged }) => cp_flagged).length;
    expect(group).toMatchObject({ covered: clean.length - flagged, verdict: 'no-promise', guaranteed: false });
  }
  expect(findings.overall.falseAlarms).toBeLessThan(rows.filter((row) => !row.label && row.cp_p_value <= 0.1).length);
  expect(findings.stability.groups[0].mean).toBeGreaterThan(0.95);
  for (const { cp_row, cp_score, cp_flagged } of rows) {
    const [{ threshold } = { threshold: Infinity }] = rowDetailOf(evaluation, cp_row).thresholds;
    expect(Number(cp_score > threshold)).toBe(cp_flagged);
  }
  expect(guaranteeOf(findings.analysis).statement).toContain('a batch with no flags counts as 0');
});

test('no promise is stated for sets when many classes were never seen', async () => {
  const settings = { task: 'classification', model: { kind: 'forest', trees: 3 }, groups: ['sex'], alpha: 0.02 };
  const promised = async (label, more = {}) => {
    const records = simulate(500, 1, (uniform) => ({
      x: uniform(),
      sex: uniform() < 0.5 ? 'F' : 'M',
      y: `c${label(uniform())}`,
    }));
    const { analysis, warnings, groups } = (await analyse(records, { ...settings, ...more })).findings;
    return [guaranteeOf(analysis, warnings).holds, groups[0].guaranteed];
  };
  const longTailed = (draw) => Math.floor(draw ** -1.5);
  expect(await promised(longTailed)).toEqual([false, false]);
  expect(await promised(longTailed, { method: { kind: 'cv+', folds: 3 } })).toEqual([false, false]);
  expect(await promised((draw) => Math.floor(3 * draw))).toEqual([true, true]);
});

test.each([{ balance: 'classes' }, { balance: 'groups-and-classes' }, { balanceOn: ['sex'] }])(
  'the folds of CV+ are equal behind every threshold, with %j',
  async (balance) => {
    const table = tableOf(
      simulate(600, 1, (uniform) => ({
        x: uniform(),
        site: Math.floor(7 * uniform()),
        sex: uniform() < 0.5 ? 'F' : 'M',
        y: uniform() < 0.3 ? 'a' : 'b',
      })),
    );
    const pipeline = createPipeline();
    const settings = {
      task: 'classification',
      model: { kind: 'linear' },
      method: { kind: 'cv+' },
      groups: ['site', 'sex'],
    };
    const before = (await analyse(table, settings, { pipeline })).test.calibration;
    const run = await analyse(table, { ...settings, ...balance }, { pipeline });
    const { calibration, balancing } = run.test;
    for (const { members } of balancing.strata) {
      const sizes = countByKey(calibration.sample.folds, members, 10);
      expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
    }
    expect(codesOf(run)).not.toContain('unequal-folds');
    const { findings } = await applyCalibration({ ...before, analysis: calibration.analysis }, table, serialRuntime());
    expect(guaranteeOf(findings.analysis, findings.warnings).holds).toBe(false);
  },
);
