import { beforeAll, describe, expect, test } from 'vitest';
import { assessNewTable } from '#electron/engine/pipeline/apply';
import { evaluate } from '#electron/engine/methods/evaluate';
import { createPipeline } from '#electron/engine/pipeline/pipeline';
import { serialRuntime } from '#electron/engine/runtime';
import { analyse, BY_ROLE, resultRecords, simulate } from '../../support/analyses';
import { refusal } from '../../support/files';
import { tableOf } from '../../support/tables';

const ROWS = 6000;

/** A sixth of the rows train, a half calibrate and a third test. The noise is known to the file, as `sd`. */
const RECORDS = simulate(ROWS, 1, (uniform, gauss, row) => {
  const [x, sd, sex] = [gauss(), 0.1 + 0.4 * uniform(), uniform() < 0.3 ? 'F' : 'M'];
  const level = x + sd * (sex === 'F' ? 2 : 1) * gauss();
  const role = ['train', 'calibration', 'calibration', 'calibration', 'test', 'test'][row % 6];
  return { x, sd, sex, role, y: Math.exp(level), band: level < -0.5 ? 'low' : level < 0.7 ? 'middle' : 'high' };
});

const TEACHER = { features: ['x'], model: { kind: 'linear' }, method: { kind: 'cv+', folds: 5 }, split: BY_ROLE };
const TASKS = {
  regression: { ...TEACHER, transform: 'log', u: { kind: 'column', column: 'sd' }, groups: ['sex'] },
  classification: { ...TEACHER, task: 'classification', target: 'band', u: { kind: 'entropy' }, balance: 'classes' },
};

/** Four standard errors of a coverage of 90%, from its test rows and its calibration rows. */
function margin({ testRows, calibrationRows }) {
  return 4 * Math.sqrt(0.09 / testRows + 0.09 / calibrationRows);
}

const answersIn = (evaluation) =>
  resultRecords(evaluation).map(({ cp_lower, cp_upper, cp_set, cp_prediction }: any) => [
    cp_lower,
    cp_upper,
    cp_set,
    cp_prediction,
  ]);

describe.each([
  ['direct', 'regression'],
  ['pairwise', 'regression'],
  ['direct', 'classification'],
  ['pairwise', 'classification'],
])('a %s surrogate for %s', (kind, task) => {
  let original;
  beforeAll(async () => {
    original = await analyse(RECORDS, { ...TASKS[task], surrogate: { kind } });
  });

  test('covers everyone and each balanced group, at little more than its teacher’s size', async () => {
    const { overall, groups, surrogate } = original.findings;
    expect(overall.calibrationRows).toBe(ROWS / 2);
    for (const figures of [overall, ...groups]) expect(Math.abs(figures.coverage - 0.9)).toBeLessThan(margin(figures));
    expect(surrogate).toMatchObject({ kind, rows: ROWS / 3, coverage: overall.coverage, speedUp: 1 });
    expect(surrogate.size).toBeCloseTo(overall.meanWidth ?? overall.meanSetSize, 9);
    expect(Math.abs(surrogate.teacherCoverage - 0.9)).toBeLessThan(
      margin({ testRows: ROWS / 3, calibrationRows: ROWS / 6 }),
    );
    expect(surrogate.size / surrogate.teacherSize).toBeLessThanOrEqual(1.1);
    expect(surrogate.error / surrogate.teacherSize).toBeLessThan(0.1);
  });

  test('gives the same answers from its calibration alone, which holds no teacher', async () => {
    const calibration = structuredClone(original.test.calibration);
    expect(JSON.stringify(calibration)).not.toContain('fold-models');
    const runtime = serialRuntime();
    const assessed = await assessNewTable(
      calibration,
      tableOf(RECORDS.slice(0, 300).filter(({ role }) => role === 'test')),
      runtime,
    );
    expect(answersIn(await evaluate(calibration, assessed, [], runtime))).toEqual(
      answersIn(original.test).slice(0, 100),
    );
  });
});

test('learns nothing from calibration or test rows, and is not trained again for another balance', async () => {
  const records = RECORDS.slice(0, 600);
  const changed = records.map((record) =>
    record.role === 'train' ? record : { ...record, x: 2 * record.x, y: 3 * record.y },
  );
  const [table, pipeline] = [tableOf(records), createPipeline()];
  const predictorOf = async (data, balance) =>
    (await analyse(data, { ...TASKS.regression, surrogate: { kind: 'direct' }, balance }, { pipeline })).test
      .calibration.predictor;
  const first = await predictorOf(table, 'groups');
  expect(await predictorOf(table, 'none')).toBe(first);
  expect(await predictorOf(changed, 'groups')).toEqual(first);
});

test('imitates Jackknife+ on a constant outcome with no usable feature', async () => {
  const records = RECORDS.slice(0, 120).map((record) => ({ ...record, x: 1, y: 5 }));
  const { findings } = await analyse(records, {
    ...TEACHER,
    method: { kind: 'jackknife+' },
    surrogate: { kind: 'direct' },
  });
  expect(findings.overall).toMatchObject({ coverage: 1, meanWidth: 0 });
});

test('refuses to imitate a teacher that is unbounded', async () => {
  const problem = await refusal(() => analyse(RECORDS.slice(0, 48), { ...TEACHER, surrogate: { kind: 'direct' } }));
  expect(problem).toMatchObject({ code: 'unbounded-teacher', message: expect.stringMatching(/8 train rows.*needs 9/) });
});
