import { describe, expect, test } from 'vitest';
import { createPipeline } from '#electron/engine/pipeline/pipeline';
import { serialRuntime } from '#electron/engine/runtime';
import { conflictsOf } from '#shared/analysis/compatibility';
import { attempt } from '#shared/problem';
import { analyse, codesOf, noisyCurve, resultRecords, simulate, SUPPLIED } from '../../support/analyses';
import { tableOf } from '../../support/tables';

const rival = (model) => ({ challengers: [{ name: 'rival', model: { kind: 'supplied', ...model } }] });
const expit = (x) => 1 / (1 + Math.exp(-x));

/** Two models that see the truth through noise of their own: the model's is 1, and the challenger's `noise`. */
const recordsOf = (count, seed, noise) =>
  simulate(count, seed, (uniform, gauss, row) => {
    const truth = 1.5 * gauss();
    const [a, b] = [truth + gauss(), truth + noise * gauss()];
    const ill = Number(uniform() < expit(truth));
    return { sex: 'FM'[row % 2], y: truth + gauss(), ill, a, b, pa: expit(a), pb: expit(b), qb: 1 - expit(b) };
  });

const TASKS = {
  regression: { model: { prediction: 'a' }, other: { prediction: 'b' }, settings: { target: 'y' } },
  risk: { model: { prediction: 'pa' }, other: { prediction: 'pb' }, settings: { target: 'ill' } },
  classification: {
    model: { probabilities: { 1: 'pa' } },
    other: { probabilities: { 0: 'qb' } },
    settings: { target: 'ill' },
  },
  outliers: { model: { score: 'a' }, other: { score: 'b' }, settings: { target: 'ill', outlierValue: 1 } },
};

async function compare(task, records, more = {}) {
  const { model, other, settings } = TASKS[task];
  const given = { task, groups: ['sex'], model: { kind: 'supplied', ...model }, ...rival(other), ...settings, ...more };
  return (await analyse(records, given)).findings;
}

describe.each(Object.keys(TASKS))('%s', (task) => {
  test('at most 5% of runs name a winner between two equally good models', async () => {
    const runs = 150;
    let named = 0;
    for (let seed = 0; seed < runs; seed++) {
      const { comparisons } = await compare(task, recordsOf(240, seed, 1), { features: ['sex'] });
      named += Number(comparisons.some(({ verdict }) => verdict !== 'inconclusive'));
    }
    expect(named / runs).toBeLessThanOrEqual(0.05 + 2 * Math.sqrt((0.05 * 0.95) / runs));
  });

  test('a truly better challenger is named, and so is a worse one', async () => {
    const verdicts = async (noise) =>
      new Set((await compare(task, recordsOf(4000, 1, noise))).comparisons.map(({ verdict }) => verdict));
    expect(await verdicts(0.1)).toEqual(new Set(['better']));
    expect(await verdicts(3)).toEqual(new Set(['worse']));
  });

  test('a challenger gets the audit that it would get as the model', async () => {
    const records = recordsOf(400, 2, 1);
    const alone = await compare(task, records, { model: { kind: 'supplied', ...TASKS[task].other }, challengers: [] });
    expect((await compare(task, records)).challengers[0].overall).toEqual(alone.overall);
  });
});

test('two classes give the Brier score of one probability, whichever class each model names', async () => {
  const records = recordsOf(300, 3, 1).map((record, row) => ({ ...record, role: row % 2 ? 'test' : 'calibration' }));
  const brierOf = async (task) =>
    (await compare(task, records, { split: { kind: 'column', column: 'role' } })).comparisons.find(
      ({ metric }) => metric === 'brier',
    );
  const [sets, risks] = [await brierOf('classification'), await brierOf('risk')];
  expect(sets.challengerValue).toBeCloseTo(risks.challengerValue, 12);
  expect(sets.pValue).toBeCloseTo(risks.pValue, 10);
});

test('a cut-off is restated on a challenger’s scale, and is not put to its points', async () => {
  const records = recordsOf(300, 4, 1).map((record) => ({ ...record, survival: 100 * (1 - record.pa) }));
  const method = { kind: 'as-given', cutoff: 0.3 };
  const same = await compare('risk', records, {
    method,
    ...rival({ prediction: 'survival', reversed: true, percentages: true }),
  });
  expect(same.challengers[0].overall.risk.tp).toBe(same.overall.risk.tp);
  expect(same.comparisons.map(({ verdict }) => verdict)).not.toContain('better');
  const points = await compare('risk', records, { method, ...rival({ score: 'b' }) });
  expect(points.challengers[0].overall.risk.tp).toBeNull();
  expect(points.comparisons.map(({ metric }) => metric)).not.toContain('brier');
});

test('a row that a challenger lacks is excluded for all, and each unit counts once', async () => {
  const records = recordsOf(200, 5, 1).map((record, row) => ({ ...record, b: row < 10 ? null : record.b }));
  expect((await compare('regression', records)).rows.excluded).toBe(10);

  const people = records
    .slice(10)
    .map((record, row) => ({ ...record, id: `p${row}`, role: row % 4 < 2 ? 'test' : 'calibration' }));
  const split = { kind: 'column', column: 'role', unit: 'id' };
  const [once, thrice] = [people, [...people, ...people, ...people]];
  const pOf = async (rows) => (await compare('regression', rows, { split })).comparisons[0].pValue;
  expect(await pOf(thrice)).toBeCloseTo(await pOf(once), 10);
});

test('a fitted challenger gets train rows, and no supplied output is among its features', async () => {
  const challengers = [{ name: 'linear', model: { kind: 'linear' } }, ...rival({ prediction: 'other' }).challengers];
  const records = noisyCurve(400, 6).map(({ role: _, ...record }) => ({ ...record, other: record.pred + 1 }));
  const { findings } = await analyse(records, { model: SUPPLIED, challengers });
  expect(findings.rows).toMatchObject({ train: 200, test: 100 });
  expect(findings.analysis.features).toEqual(['x', 'z', 'sex']);
  const listed = await analyse(records, { model: SUPPLIED, challengers, features: ['x', 'other'] });
  expect(listed.findings.analysis.features).toEqual(['x']);
});

test('a challenger that is fitted on the outcome is warned of', async () => {
  const records = noisyCurve(400, 6).map((record) => ({ ...record, leak: record.y + 0.01 }));
  const run = await analyse(records, { model: SUPPLIED, challengers: [{ name: 'own', model: { kind: 'linear' } }] });
  expect(codesOf(run)).toContain('challenger-leakage');
});

test('no hidden group is drawn along a challenger’s column', async () => {
  const records = simulate(4000, 7, (uniform, gauss) => {
    const b = uniform();
    return { pred: 0, b, y: (b > 0.8 ? 4 : 1) * gauss() };
  });
  expect((await analyse(records, { model: SUPPLIED })).findings.hiddenGroups).not.toEqual([]);
  expect((await analyse(records, { model: SUPPLIED, ...rival({ prediction: 'b' }) })).findings.hiddenGroups).toEqual(
    [],
  );
});

test('the calibration holds the model alone, and new rows need no challenger’s column', async () => {
  const settings = { model: { kind: 'supplied', prediction: 'a' }, ...rival({ prediction: 'b' }) };
  const { test: tested, fresh } = await analyse(recordsOf(200, 8, 1), settings, { newRecords: [{ a: 1 }, { a: 2 }] });
  expect(resultRecords(fresh).map((record) => record.cp_prediction)).toEqual([1, 2]);
  expect(tested.calibration.analysis.challengers).toBeUndefined();
  expect(tested.calibration.columns.map(({ name }) => name)).not.toContain('b');
});

test('a change of α, or of a name, refits no model', async () => {
  const [table, pipeline, stages] = [tableOf(noisyCurve(300, 9)), createPipeline(), []];
  const runtime = { ...serialRuntime(), progress: (stage) => void stages.push(stage) };
  const settingsOf = (name, alpha) => ({
    model: { kind: 'linear' },
    challengers: [{ name, model: { kind: 'forest', trees: 5 } }],
    alpha,
  });
  await analyse(table, settingsOf('forest', 0.1), { pipeline, runtime });
  expect(stages.splice(0)).toContain('Fitting');
  const { findings } = await analyse(table, settingsOf('trees', 0.2), { pipeline, runtime });
  expect(stages).not.toContain('Fitting');
  expect(findings.comparisons[0].challenger).toBe('trees');
});

test('what is wrong with a challenger is said of it', async () => {
  const messages = (more) =>
    conflictsOf({ task: 'regression', target: 'y', ...more }).map(({ key, message }) => `${key}: ${message}`);
  expect(messages({ method: { kind: 'cv+' }, ...rival({ prediction: 'b' }) })).toEqual([
    expect.stringMatching(/^challengers: With the challenger "rival": .*can’t be refitted/),
  ]);
  expect(messages(rival({ prediction: 'y' }))).toEqual([expect.stringMatching(/"rival": The target is also named/)]);
  const [one] = rival({ prediction: 'b' }).challengers;
  expect(messages({ challengers: [one, one] })).toEqual([expect.stringMatching(/the name of another/)]);
  expect(await attempt(() => compare('risk', recordsOf(100, 1, 1), rival({ prediction: 'b' })))).toMatchObject({
    problem: { key: 'challengers', column: 'b', message: expect.stringContaining('"rival"') },
  });
});
