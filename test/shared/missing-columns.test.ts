import { expect, test } from 'vitest';
import { withDefaults } from '#shared/analysis/complete';
import { requireColumns, requireNewColumns } from '#shared/missing-columns';
import { nearestName } from '#shared/names';
import { refusal } from '../support/files';

const header = (...names) => ({ file: 'april.csv', columns: names.map((name) => ({ name })) });
const ANALYSIS = withDefaults({
  task: 'regression',
  target: 'hba1c',
  features: ['age', 'bmi', 'hdl', 'ldl'],
  groups: ['sex'],
});

test.each([
  ['bmi', ['tri', 'age'], undefined],
  ['sex', ['age', 'site'], undefined],
  ['x', ['y'], undefined],
  ['%', ['#'], undefined],
  ['bmi', [], undefined],
  ['bmi', ['tri', 'BMI (kg/m2)'], 'BMI (kg/m2)'],
  ['alfa', ['seed', 'alpha'], 'alpha'],
  ['fasting_glucose', ['glucose', 'Fasting Glucose'], 'Fasting Glucose'],
])('only a name that is really like %s is suggested from %j', (name, known, nearest) => {
  expect(nearestName(name, known)).toBe(nearest);
});

test('new rows are told all that they lack, in words, and never to use a column that has its own role', async () => {
  const needed = ['age', 'bmi', 'hdl', 'ldl', 'sex'];
  const { message, remedy, fixes } = await refusal(() =>
    requireNewColumns(header('Age', 'tri', 'ldl'), ANALYSIS, needed),
  );
  expect(message).toBe('april.csv lacks 3 columns: "sex" (for the groups), "bmi" (a feature) and "hdl" (a feature).');
  expect([remedy, fixes]).toEqual(['The calibration can’t answer without them. Add or rename them in the file.', []]);
});

test('a renamed feature can be taken under its new name, or dropped', async () => {
  const table = header('hba1c', 'sex', 'age', 'bmi_kg_m2', 'hdl', 'ldl');
  const { key, fixes } = await refusal(() => requireColumns(table, ANALYSIS));
  expect([key, ...fixes.map(({ settings }) => settings.features)]).toEqual([
    'features',
    ['age', 'bmi_kg_m2', 'hdl', 'ldl'],
    ['age', 'hdl', 'ldl'],
  ]);
  for (const { settings } of fixes) requireColumns(table, { ...ANALYSIS, features: settings.features });
});

test('when no feature is left, the file’s own columns are offered', async () => {
  const { fixes } = await refusal(() => requireColumns(header('hba1c', 'sex', 'weight'), ANALYSIS));
  expect(fixes.map(({ settings }) => settings)).toStrictEqual([{ features: undefined }]);
});
