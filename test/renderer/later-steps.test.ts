import { readdirSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { CANCELLED } from '#shared/problem';
import { runAndShow } from '../../renderer/frame/actions';
import { useExporting } from '../../renderer/stores/exporting';
import { useNavigation } from '../../renderer/stores/navigation';
import { usePlan } from '../../renderer/stores/plan';
import { useProblems } from '../../renderer/stores/problems';
import { useWork } from '../../renderer/stores/work';
import { noisyCurve, SUPPLIED } from '../support/analyses';
import { scratch } from '../support/sessions';
import { launchStores } from '../support/stores';

/** The app with a table of 200 rows open, and settings that can be run. */
async function ready() {
  const files = scratch();
  const app = await launchStores();
  await app.open(files.writeCsv('lab.csv', noisyCurve(200, 1)));
  app.draft.change({ task: 'regression', target: 'y', model: SUPPLIED, features: ['x'], groups: ['sex'] });
  await app.settle();
  return { ...app, files };
}

/** The same after a run, with its calibration saved and applied to 30 rows. */
async function applied() {
  const app = await ready();
  await runAndShow();
  app.paths.push(app.files.path('lab.equicover'));
  await app.apply.saveLatestRun();
  useNavigation().go('apply');
  await app.open(app.files.writeCsv('first.csv', noisyCurve(30, 2)));
  return app;
}

/** Answers the page's next call as the main process does when the user cancels it. */
function cancelNextCall() {
  vi.spyOn((window as any).equicover, 'call').mockResolvedValueOnce({ ok: false, problem: CANCELLED });
}

describe('a saved calibration', () => {
  test('is applied to a table opened on its step, and leaves the analysis alone', async () => {
    const { apply, draft } = await applied();
    expect([apply.result.summary.overall.testRows, draft.job.data.name]).toEqual([30, 'lab.csv']);
  });

  test('shows no results for a file that it refuses', async () => {
    const { apply, open, files } = await applied();
    await open(files.write('other.csv', 'a,b\n1,2\n3,4\n'));
    expect(apply.dataProblem.message).toContain('pred');
    expect(apply.result).toBeUndefined();
  });

  test('goes back, after a cancel, to the file whose results are on show', async () => {
    const { apply, draft } = await applied();
    const { result } = apply;
    cancelNextCall();
    await apply.applyTo(draft.job.data);
    expect([apply.dataName, apply.dataProblem]).toEqual(['first.csv', undefined]);
    expect(apply.result).toBe(result);
  });

  test('is kept when another turns out to be damaged', async () => {
    const { apply, open, files } = await applied();
    await open(files.write('broken.equicover', 'not a calibration'));
    expect(apply.calibrationProblem).toBeDefined();
    expect(apply.calibration.file.name).toBe('lab.equicover');
  });
});

test('an export lists what it wrote, until there is a new result', async () => {
  const { files, paths, draft, settle } = await ready();
  await runAndShow();
  const exporting = useExporting();
  exporting.chosen = ['csv'];
  paths.push(files.path('out'));
  await exporting.write('run', {});
  expect(exporting.written.files.toSorted()).toEqual(readdirSync(files.path('out')).sort());
  draft.change({ alpha: 0.2 });
  await runAndShow();
  await settle();
  expect(exporting.written).toBeNull();
});

test('the plan is made only on the Method step, and follows the settings', async () => {
  const { draft } = await ready();
  const plan = usePlan();
  expect(plan.due).toBe(false);
  useNavigation().go('method');
  await expect.poll(() => plan.latest?.rows.read, { timeout: 30_000 }).toBe(200);
  draft.change({ groups: ['absent'] });
  expect(plan.fresh).toBe(false);
  await expect.poll(() => plan.problem?.message, { timeout: 30_000 }).toContain('absent');
  expect(plan.latest).toBeUndefined();
});

test('a problem goes to the field whose key fits it most closely, or else to none', async () => {
  const { draft } = await ready();
  const problems = useProblems();
  draft.change({ bounds: { min: 2, max: 1 } });
  expect(problems.at(undefined)).toMatchObject([{ key: 'bounds' }]);
  problems.fields.set('both', ['bounds']).set('lower', ['bounds.min']).set('other', ['bound']);
  expect([problems.at(undefined), problems.at('both')]).toMatchObject([[], [{ key: 'bounds' }]]);
  expect(problems.fieldOf({ ...CANCELLED, key: 'bounds.min' })).toBe('lower');
});

test('the Report step shows the report of the step that the user came from', async () => {
  await launchStores();
  const navigation = useNavigation();
  const reportAfter = (...steps) => (steps.forEach((step) => navigation.go(step)), navigation.reportOf);
  expect(reportAfter('apply', 'report', 'report')).toBe('applied');
  expect(reportAfter('results', 'report')).toBe('run');
});

test('the oldest call under way gives the title, and a cancel is not shown as a failure', async () => {
  const { draft, messages } = await ready();
  const work = useWork();
  cancelNextCall();
  const [first, second] = ['First', 'Second'].map((title) => work.perform(title, 'plan', draft.job));
  expect(work.title).toBe('First');
  expect([messages.valueOrShow(await first), messages.failure, work.title]).toEqual([undefined, undefined, 'Second']);
  await second;
  expect(work.title).toBeUndefined();
});
