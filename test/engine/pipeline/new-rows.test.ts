import { describe, expect, test } from 'vitest';
import { applyCalibration } from '#electron/engine/pipeline/apply';
import { serialRuntime } from '#electron/engine/runtime';
import { fencesFromQuantiles } from '#electron/engine/stats/fences';
import { findingOf, keyFigures } from '#shared/wording/finding';
import { analyse, meanAndMargin, noisyCurve, resultRecords, simulate, SUPPLIED } from '../../support/analyses';
import { tableOf } from '../../support/tables';

const LINE = { model: { kind: 'linear' }, features: ['x', 'z'] };
const summaryOf = (findings) => ({ ...findings, applied: {} });
const textOf = (findings) =>
  Object.values(findingOf(summaryOf(findings)))
    .flat()
    .join(' ');
async function applied(records, settings, newRecords, change = (calibration) => calibration) {
  const { calibration } = (await analyse(records, settings)).test;
  return applyCalibration(change(calibration), tableOf(newRecords), serialRuntime());
}
const without = (name) => (record) => Object.fromEntries(Object.entries(record).filter(([key]) => key !== name));

describe('drift', () => {
  const graded = (count, seed) =>
    noisyCurve(count, seed).map((record) => ({ ...record, y: record.y > 25 ? 'high' : 'low' }));
  const folds = { model: { kind: 'forest', trees: 3 }, features: ['x', 'z'], method: { kind: 'cv+' } };

  test.each([
    ['sets', graded, { ...folds, task: 'classification' }],
    [
      'intervals',
      (count, seed) => simulate(count, seed, (uniform, gauss) => ({ x: uniform(), z: uniform(), y: gauss() })),
      folds,
    ],
  ])('CV+ %s find none in rows like the calibration rows', async (_, make, settings) => {
    const { drift } = (await analyse(make(2000, 1), settings, { newRecords: make(1000, 2) })).findings;
    for (const { tests } of drift) expect(tests.find(({ of }) => of === 'output').pValue).toBeGreaterThan(0.001);
  });

  test('outliers among new rows are none, and a shift of them all is', async () => {
    const panels = (count, seed, shift) =>
      simulate(count, seed, (uniform, gauss) => ({ a: gauss() + shift(uniform), b: gauss() }));
    const settings = { task: 'outliers', target: undefined, model: { kind: 'mahalanobis' } };
    const drifted = async (shift) =>
      (
        await applied(
          panels(8000, 1, () => 0),
          settings,
          panels(3000, 2, shift),
        )
      ).findings.drift[0].tests.filter((test) => test.drifted);
    expect(await drifted((uniform) => 6 * Number(uniform() < 0.1))).toEqual([]);
    expect(await drifted(() => 1)).toContainEqual(expect.objectContaining({ name: 'a' }));
  });

  test('one new row is too few to test', async () => {
    const { findings } = await applied(noisyCurve(400, 1), LINE, noisyCurve(1, 2).map(without('y')));
    expect(textOf(findings)).toContain('too few rows to test');
    expect(textOf(findings)).not.toContain('No drift');
    expect(keyFigures(summaryOf(findings)).at(-1).note).toBe('too few rows to test');
  });
});

describe('values far outside anything seen', () => {
  const patients = (count, seed) =>
    simulate(count, seed, (_, gauss) => {
      const glucose = 5.5 * Math.exp(0.2 * gauss());
      return { glucose, y: glucose + gauss() };
    });
  const settings = { model: { kind: 'linear' } };

  test.each([
    ['18 times too large', 18, undefined],
    ['18 times too small', 1 / 18, undefined],
    [
      'too large for a calibration that kept only quantiles',
      18,
      (saved) => ({ ...saved, fences: fencesFromQuantiles('glucose', saved.reference.columns[0].profile.cuts) }),
    ],
  ])('are noted and counted when %s', async (_, factor, change) => {
    const later = patients(400, 2).map(({ glucose }, row) => ({ glucose: glucose * (row < 20 ? factor : 1) }));
    const { findings, evaluation } = await applied(patients(2000, 1), settings, later, change);
    expect(resultRecords(evaluation).map(({ cp_note }) => cp_note)).toEqual(
      later.map((_, row) => (row < 20 ? 'glucose is far outside anything seen' : null)),
    );
    expect(findingOf(summaryOf(findings)).tone).toBe('caution');
    expect(textOf(findings)).toContain('20 of 400 new rows hold values far outside anything seen before, in glucose');
  });

  test('a 0 is not one, in a column that comes close to it', async () => {
    const { findings } = await applied(noisyCurve(800, 1), LINE, [{ x: 0, z: 0 }]);
    expect(findings.newRows.farOutside).toBeUndefined();
  });

  test('are found in under 2% of ordinary rows, even with many long-tailed columns', async () => {
    const wide = (count, seed) =>
      simulate(count, seed, (_, gauss) => ({
        pred: 0,
        y: gauss(),
        ...Array.from({ length: 60 }, () => Math.exp(2 * gauss())),
      }));
    const shares = [];
    for (let seed = 0; seed < 8; seed++) {
      const { findings } = await applied(wide(400, seed), { model: SUPPLIED }, wide(300, 100 + seed));
      shares.push((findings.newRows.farOutside?.rows ?? 0) / 300);
    }
    expect(meanAndMargin(shares).mean).toBeLessThan(0.02);
  });

  test('an outcome in other units is named, and the balance is not blamed', async () => {
    const later = noisyCurve(400, 2).map((record) => ({ ...record, y: 10 * record.y }));
    const { findings } = await applied(noisyCurve(800, 1), { ...LINE, groups: ['sex'], balance: 'none' }, later);
    expect(findings.overall.coverage).toBe(0);
    expect(findingOf(summaryOf(findings)).details[0]).toContain('check that y and the inputs are in the units');
    expect(textOf(findings)).not.toContain('pooled threshold');
  });
});

describe('a filter', () => {
  const dated = (records, name, type, value) => {
    const table = tableOf(records.map((record) => ({ ...record, [name]: value })));
    if (type === 'date') table.columns.at(-1).type = 'date';
    return table;
  };
  async function audited(name, type, condition, then, now) {
    const settings = { model: SUPPLIED, filter: [{ column: name, ...condition }] };
    const { calibration } = (await analyse(dated(noisyCurve(200, 1), name, type, then), settings)).test;
    return (await applyCalibration(calibration, dated(noisyCurve(50, 2), name, type, now), serialRuntime())).findings;
  }
  const [march, july] = ['2024-03-01', '2024-07-01'].map(Date.parse);

  test.each([
    ['admitted', 'date', { min: '2024-01-01', max: '2024-06-30' }, march, july],
    ['admissionYear', 'number', { max: 2023 }, 2023, 2024],
    ['quarter', 'category', { in: ['2024-Q1', '2024-Q2'] }, '2024-Q1', '2024-Q3'],
  ])('on %s chose a period, so later rows are audited', async (...given) => {
    expect((await audited(...given)).overall.testRows).toBe(50);
  });

  test.each([
    ['date_of_birth', 'date', { max: '2024-06-30' }, march, july],
    ['admitted', 'date', { min: '2024-06-01', max: '2024-12-31' }, july, march],
    ['weight', 'number', { max: 2023 }, 2000, 2500],
  ])('on %s still bars these rows, which are not said to lack outcomes', async (...given) => {
    const findings = await audited(...given);
    expect(findings.overall.testRows).toBe(0);
    expect(findingOf(summaryOf(findings)).headline).toContain('every row with an outcome fails the cohort’s filter');
  });
});
