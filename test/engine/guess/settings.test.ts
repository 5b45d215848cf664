import { expect, test } from 'vitest';
import { randomStream } from '#electron/engine/stats/random';
import { guessSettings } from '#electron/engine/guess/settings';
import { describeTable } from '#electron/io/table/describe-table';
import { conflictsOf } from '#shared/analysis/compatibility';
import { load } from '../../support/files';

const random = randomStream(1, 'guess');
const between = (low, high) => () => (low + random() * (high - low)).toFixed(2);
const oneOf =
  (...values) =>
  () =>
    values[Math.floor(random() * values.length)];

async function guess(columns, rows = 400) {
  const lines = Array.from({ length: rows }, (_, row) =>
    Object.values<any>(columns)
      .map((cell) => cell(row))
      .join(),
  );
  const settings = guessSettings(describeTable(await load([Object.keys(columns).join(), ...lines].join('\n'))));
  expect(conflictsOf(settings)).toEqual([]);
  return settings;
}

const AUTO = { kind: 'auto' };
const supplied = (outputs) => ({ kind: 'supplied', ...outputs });
const audited = (target, event, outputs) => ({
  task: 'risk',
  target,
  event,
  model: supplied(outputs),
  method: { kind: 'as-given' },
});

test.each([
  [
    'the last measurement, with nothing supplied',
    { bmi: between(20, 40), 'FEV1 % predicted': between(4, 9), gh: between(4, 9), sex: oneOf('F') },
    { task: 'regression', target: 'gh', model: AUTO },
  ],
  [
    'the column that a prediction is named for',
    { los: between(1, 9), predicted_los: between(2, 8), sd: between(1, 2), x: between(2, 8) },
    {
      task: 'regression',
      target: 'los',
      model: supplied({ prediction: 'predicted_los' }),
      u: { kind: 'column', column: 'sd' },
    },
  ],
  [
    'the column that a prediction resembles',
    { gh: between(4, 9), vendorPrediction: between(5, 8), bmi: between(20, 40) },
    { task: 'regression', target: 'gh', model: supplied({ prediction: 'vendorPrediction' }) },
  ],
  [
    'a vendor’s intervals',
    { y: between(4, 9), pred_lower: between(3, 5), pred_upper: between(8, 10) },
    {
      task: 'regression',
      target: 'y',
      model: supplied({ lower: 'pred_lower', upper: 'pred_upper' }),
      method: { kind: 'as-given' },
    },
  ],
  [
    'a vendor’s intervals around its prediction',
    { y: between(4, 9), predicted_y: between(5, 8), lower_90: between(3, 5), upper_90: between(8, 10) },
    {
      task: 'regression',
      target: 'y',
      model: supplied({ prediction: 'predicted_y', lower: 'lower_90', upper: 'upper_90' }),
      method: { kind: 'as-given' },
    },
  ],
  [
    'a probability for each class',
    { stage: oneOf('a', 'b', 'c'), p_a: between(0, 1), p_b: between(0, 1), p_c: between(0, 1) },
    { task: 'classification', target: 'stage', model: supplied({ probabilities: { a: 'p_a', b: 'p_b', c: 'p_c' } }) },
  ],
  [
    'one risk for two classes',
    { readmitted: oneOf('yes', 'yes', 'no'), risk: between(0, 1) },
    audited('readmitted', 'yes', { prediction: 'risk' }),
  ],
  [
    'a probability for each of two classes',
    { status: oneOf('a', 'b'), p_a: between(0, 1), p_b: between(0, 1) },
    { task: 'classification', target: 'status', model: supplied({ probabilities: { a: 'p_a', b: 'p_b' } }) },
  ],
  [
    'the probability of the class that is not the event',
    { diagnosis: oneOf('benign', 'malignant', 'malignant'), p_benign: between(0, 1) },
    audited('diagnosis', 'malignant', { prediction: 'p_benign', reversed: true }),
  ],
  [
    'a chance of survival beside deaths',
    { died: oneOf(0, 1, 1), survival_1y: between(0, 1) },
    audited('died', '1', { prediction: 'survival_1y', reversed: true }),
  ],
  [
    'no reversal where the outcome may itself be survival',
    { outcome: oneOf(0, 1), p_survival: between(0, 1) },
    audited('outcome', '1', { prediction: 'p_survival' }),
  ],
  [
    'two classes and no output',
    { x: between(0, 1), died: oneOf(0, 1) },
    { task: 'classification', target: 'died', model: AUTO },
  ],
  [
    'a risk in per cent',
    { risk_pct: between(0.1, 76), diabetes: oneOf('No', 'No', 'Yes'), bmi: between(20, 40) },
    audited('diabetes', 'Yes', { prediction: 'risk_pct', percentages: true }),
  ],
  [
    'a risk that may be in per cent, of which the run asks',
    { died: oneOf(0, 1), sepsis_risk: between(0.1, 76) },
    audited('died', '1', { prediction: 'sepsis_risk' }),
  ],
  ['a risk grade', { died: oneOf(0, 1), risk_score: between(1, 10) }, audited('died', '1', { score: 'risk_score' })],
  [
    'labelled outliers',
    { x: between(0, 1), is_outlier: oneOf(0, 0, 1) },
    { task: 'outliers', target: 'is_outlier', outlierValue: '1', model: AUTO },
  ],
  [
    'an outlier score',
    { x: between(0, 1), anomaly_score: between(0, 9) },
    { task: 'outliers', model: supplied({ score: 'anomaly_score' }) },
  ],
  [
    'a split column',
    { y: between(0, 9), x: between(0, 1), part: oneOf('Train', 'calibration', 'TEST') },
    { task: 'regression', target: 'y', model: AUTO, split: { kind: 'column', column: 'part' } },
  ],
  [
    'a patient with several visits',
    { patient_id: (row) => row >> 2, y: between(0, 9) },
    { task: 'regression', target: 'y', model: AUTO, split: { kind: 'random', unit: 'patient_id' } },
  ],
  [
    'no unit where ids never repeat',
    { patient_id: (row) => row, y: between(0, 9) },
    { task: 'regression', target: 'y', model: AUTO },
  ],
])('guesses %s', async (_, columns, expected) => {
  expect(await guess(columns)).toEqual(expected);
});

test('groups are audited and balanced only as far as the rows allow', async () => {
  const columns = {
    Sex: oneOf('F', 'M'),
    ethnicity: oneOf(...'AAAAAAAAAAAAAAAAAAAB'),
    age: between(18, 90),
    y: between(0, 1),
  };
  const many = await guess(columns, 2000);
  expect(many).toMatchObject({
    groups: ['Sex', 'ethnicity', { column: 'age', cuts: [40, 65] }],
    balanceOn: ['Sex', 'age'],
  });
  expect(await guess(columns, 200)).toMatchObject({ groups: ['Sex'], balance: 'none' });
  expect((await guess(columns, 40)).groups).toBeUndefined();
});

test('a column is described by its present values', async () => {
  const { columns, preview } = describeTable(await load('x,t\n1,b\n1,a\n4,b\nNA,\n10,b'));
  expect(columns).toMatchObject([
    {
      missing: 1,
      distinct: 3,
      mean: 4,
      min: 1,
      max: 10,
      quartiles: [1, 1, 4],
      levels: [
        ['1', 2],
        ['4', 1],
        ['10', 1],
      ],
    },
    {
      missing: 1,
      distinct: 2,
      levels: [
        ['b', 3],
        ['a', 1],
      ],
    },
  ]);
  expect(columns[0].histogram!.join('')).toBe('20000010000000000001');
  expect(preview[3]).toEqual([null, null]);
});
