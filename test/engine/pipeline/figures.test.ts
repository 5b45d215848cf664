import { expect, test } from 'vitest';
import { bandPlot } from '#electron/engine/results/findings';
import { rowDetailOf } from '#electron/engine/results/row-detail';
import { analyse, BY_ROLE, noisyCurve, resultRecords, SUPPLIED } from '../../support/analyses';

const calibrationRows = (count, make) =>
  Array.from({ length: count }, (_, i) => ({ ...make(i + 1), role: 'calibration' }));
const testRows = (records) => records.map((record) => ({ ...record, role: 'test' }));

test('interval figures are those worked out by hand', async () => {
  // Residuals 1…9 give q = 9; outcomes 1…9 have the median 5, and lie at most 4 from it.
  const records = [
    ...calibrationRows(9, (i) => ({ pred: 0, y: i })),
    ...testRows([
      { pred: 0, y: 10 },
      { pred: 20, y: 9 },
      { pred: 30, y: 30 },
      { pred: -20, y: -19 },
    ]),
  ];
  const run = await analyse(records, { model: SUPPLIED, split: BY_ROLE, decisionThreshold: 10 });
  expect(run.findings.overall).toMatchObject({
    ...{ covered: 2, missedAbove: 1, missedBelow: 1, meanWidth: 18, medianWidth: 18, noModelWidth: 8 },
    ...{ winkler: 18 + (20 * 3) / 4, mae: 22 / 4, noModelMae: 58 / 4, meanPredicted: 7.5, meanObserved: 7.5 },
    decisions: { below: 0.5, across: 0, above: 0.5, coverageBelow: 0.5, coverageAbove: 0.5 },
  });
  expect(run.findings.adaptivity.bySize).toHaveLength(1);
  expect(rowDetailOf(run.test, 11)).toMatchObject({
    prediction: 20,
    u: 1,
    thresholds: [{ threshold: 9, rank: 9, calibrationRows: 9 }],
  });
});

test('a log scale multiplies, ties stay inside, and bounds clip only finite ends', async () => {
  const records = [
    ...calibrationRows(9, () => ({ site: 'A', pred: 0.1, y: 0.3 })),
    ...testRows([
      { site: 'A', pred: 0.7, y: 2.1 },
      { site: 'A', pred: 30, y: 10 },
      { site: 'B', pred: 1, y: 1 },
    ]),
  ];
  const settings = { model: SUPPLIED, split: BY_ROLE, groups: ['site'], transform: 'log', bounds: { max: 50 } };
  expect(resultRecords((await analyse(records, settings)).test)).toMatchObject([
    { cp_prediction: 0.7, cp_upper: 2.1, cp_covered: 1 },
    { cp_prediction: 30, cp_lower: 10, cp_upper: 50, cp_covered: 1 },
    { cp_lower: -Infinity, cp_upper: Infinity, cp_note: expect.stringContaining('9 calibration rows') },
  ]);
});

test("the file's own intervals are not mended, even when their ends cross", async () => {
  const records = [
    { lo: 3, hi: 1, y: 2 },
    { lo: 1, hi: 3, y: 3 },
  ];
  const run = await analyse(records, {
    model: { kind: 'supplied', lower: 'lo', upper: 'hi' },
    method: { kind: 'as-given' },
  });
  expect(resultRecords(run.test)).toMatchObject([
    { cp_lower: 3, cp_upper: 1, cp_covered: 0 },
    { cp_covered: 1, cp_note: null },
  ]);
  expect(run.findings.overall.meanWidth).toBe(1);
});

test('AUC counts a tie as half, and a bar in a label is escaped', async () => {
  const records = [
    ...calibrationRows(9, () => ({ risk: 0.2, y: 'ill|bad' })),
    ...testRows([0.9, 0.5].map((risk) => ({ risk, y: 'ill|bad' }))),
    ...testRows([0.5, 0.1].map((risk) => ({ risk, y: 'well' }))),
  ];
  const model = { kind: 'supplied', probabilities: { 'ILL|BAD': 'risk' } };
  const run = await analyse(records, { task: 'classification', model, split: BY_ROLE });
  expect(run.findings.overall).toMatchObject({ auc: 3.5 / 4, setSizes: [0, 2, 2], observedShares: [0.5, 0.5] });
  expect(resultRecords(run.test).map(({ cp_set }) => cp_set)).toEqual([
    'ill\\|bad',
    'ill\\|bad|well',
    'ill\\|bad|well',
    'well',
  ]);
});

test("precision is taken at the file's share of outliers, and one that can't be flagged counts as missed", async () => {
  const records = [
    ...calibrationRows(9, (i) => ({ site: 'A', score: i, y: 0 })),
    ...testRows([1, 2, 3, 10].map((score) => ({ site: 'A', score, y: 0 }))),
    ...testRows([
      { site: 'A', score: 12, y: 1 },
      { site: 'B', score: 99, y: 1 },
    ]),
  ];
  const settings = { task: 'outliers', outlierValue: 1, model: { kind: 'supplied', score: 'score' }, groups: ['site'] };
  const run = await analyse(records, { ...settings, split: BY_ROLE });
  const precision = expect.closeTo((2 * 0.5) / (2 * 0.5 + 13 * 0.25), 12);
  expect(run.findings.overall).toMatchObject({ testRows: 4, falseAlarmRate: 0.25, recall: 0.5, precision });
  expect(resultRecords(run.test)[4]).toMatchObject({
    cp_p_value: 0.1,
    cp_flagged: 1,
    cp_reason: 'score 12 (usual 1 to 9)',
  });
});

test('the width without u is that of a run with none, and a band counts every row once', async () => {
  const records = noisyCurve(2000, 1);
  const settings = { model: SUPPLIED, split: BY_ROLE, groups: ['sex'] };
  const scaled = await analyse(records, { ...settings, u: { kind: 'window', column: 'x' } });
  expect(scaled.findings.sizeWithoutU).toBeCloseTo((await analyse(records, settings)).findings.overall.meanWidth, 12);
  expect(scaled.plots.difficulty.correlation).toBeGreaterThan(0.2);
  for (const column of [null, 'x', 'sex']) {
    const { bins } = bandPlot(scaled.test, column);
    expect(bins.reduce((sum, { covered }) => sum + covered, 0)).toBe(scaled.findings.overall.covered);
  }
});

test('with no residual to learn from, u is 1', async () => {
  const records = noisyCurve(200, 1).map((record) => ({ ...record, y: 5 }));
  const [row] = resultRecords((await analyse(records, { u: { kind: 'likelihood' } })).test);
  expect(row).toMatchObject({ cp_u: 1, cp_lower: 5, cp_upper: 5 });
});

test('a group that was named is not reported as hidden', async () => {
  const { findings } = await analyse(noisyCurve(6000, 1), { model: SUPPLIED, groups: ['sex'], balance: 'none' });
  expect(findings.groups[0]).toMatchObject({ label: 'sex=F', verdict: 'under-covered' });
  expect(findings.hiddenGroups.map(({ rule }) => rule)).not.toContain('sex = F');
});

test('a weak group that nobody named is reported from a whole run', async () => {
  const { hiddenGroups } = (await analyse(noisyCurve(6000, 1), { model: SUPPLIED })).findings;
  expect(hiddenGroups[0]).toMatchObject({ rule: expect.stringContaining('sex'), verdict: 'under-covered' });
  expect(hiddenGroups[0].testRows).toBeLessThan(0.3 * 1500 * 1.2);
});
