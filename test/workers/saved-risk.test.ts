import { expect, test } from 'vitest';
import { withhold } from '#electron/report/withhold';
import { guaranteeOf } from '#shared/wording/guarantee';
import { FROM_CALIBRATION } from '#shared/wording/stored-warning';
import { refusal } from '../support/files';
import { given, patients, promising } from '../support/risks';
import { exportCsv, scratch, serialSession } from '../support/sessions';

/** Synthetic patients, with the same risk as a chance of survival and as points, and the days that each was followed. */
const RECORDS = patients(1200, 3).map((row, i) => ({
  ...row,
  survival: 1 - row.risk,
  points: Math.round(4 * row.x),
  days: 1 + ((37 * i) % 100),
  role: ['train', 'calibration', 'test'][i % 3],
}));

const BY_ROLE = { split: { kind: 'column', column: 'role' }, groups: ['sex', 'site'] };
const horizon = { column: 'days', within: 30, earlyExit: 'lost' };
const reversed = { kind: 'supplied', prediction: 'survival', reversed: true };
const fitted = (kind) => ({ model: { kind }, features: ['x', 'sex'] });

const RECIPES = {
  supplied: promising('sensitivity', BY_ROLE),
  'reversed, within a horizon': promising('sensitivity', { ...BY_ROLE, model: reversed, horizon, minLevelRows: 5 }),
  'a score, for each cell': promising('specificity', {
    ...BY_ROLE,
    model: { kind: 'supplied', score: 'points' },
    balance: 'groups',
  }),
  'fitted, linear': promising('sensitivity', { ...BY_ROLE, ...fitted('linear'), calibrationConfidence: 0.9 }),
  'fitted, boosting': promising('npv', { ...BY_ROLE, ...fitted('boosting'), alpha: 0.2 }),
  both: promising('both', BY_ROLE),
  'recalibrated, logistic': promising('sensitivity', {
    ...BY_ROLE,
    recalibrate: 'logistic',
    balance: 'groups',
    balanceOn: ['sex'],
  }),
  'recalibrated, Venn–Abers': promising('ppv', { ...BY_ROLE, model: reversed, recalibrate: 'venn-abers', alpha: 0.4 }),
  'as given': { ...given(0.3, { promise: 'sensitivity' }), groups: ['sex'] },
  'as given, reversed, within a horizon': { ...given(0.7), model: reversed, horizon, groups: ['sex'] },
  'as given, with no cut-off': { ...given(undefined), groups: ['sex'] },
};

async function saved(settings, records = RECORDS) {
  const [files, session] = [scratch(), serialSession()];
  const { summary } = await session.run({ data: files.writeCsv('data.csv', records), settings });
  const calibration = files.path('saved.equicover');
  await session.saveCalibration({ path: calibration });
  await exportCsv(session, 'run', files.path('run'));
  const apply = async (rows) => {
    const later = serialSession();
    const result = await later.apply({ calibration, data: files.writeCsv('new.csv', rows) });
    await exportCsv(later, 'applied', files.path('applied'));
    return { result, summary: result.summary, rows: files.readCsv('applied', 'new-rows.csv') };
  };
  return { summary, rows: files.readCsv('run', 'test-rows.csv'), apply };
}

const without = (rows, ...columns) =>
  rows.map((row) => Object.fromEntries(Object.entries(row).filter(([name]) => !columns.includes(name))));

const ANSWERS = ['cp_score', 'cp_cutoff', 'cp_cutoff_rule_in', 'cp_flagged', 'cp_decision', 'cp_risk'];
const answers = (rows) => rows.map((row) => ANSWERS.map((name) => row[name]));

/** The Kaplan–Meier risk is over all of a file's rows, so it differs between the two files. */
const audit = ({ overall, groups, gaps, cutoffRules, alternatives }) =>
  JSON.stringify(
    { overall, groups, gaps, cutoffRules, alternatives },
    (key, value) => (key === 'kaplanMeierRisk' ? undefined : value),
    1,
  );

test.each(Object.keys(RECIPES))('%s: applied, it answers and audits the test rows as the run did', async (name) => {
  const run = await saved(RECIPES[name]);
  const tested = run.rows.map(({ cp_row }) => RECORDS[cp_row - 1]);
  const labelled = await run.apply(tested);
  expect(answers(labelled.rows)).toEqual(answers(run.rows));
  expect(labelled.rows.map(({ cp_event }) => cp_event)).toEqual(run.rows.map(({ cp_event }) => cp_event));
  expect(audit(labelled.summary)).toBe(audit(run.summary));

  const unlabelled = await run.apply(without(tested, 'died', 'days'));
  expect(answers(unlabelled.rows)).toEqual(answers(run.rows));
  expect(unlabelled.summary).toMatchObject({
    overall: { verdict: 'no-test-rows' },
    cutoffRules: run.summary.cutoffRules,
  });
  expect(unlabelled.summary.gaps).toEqual([]);
});

test('with a horizon, rows lost to follow-up are answered but not audited, and outcomes need their times', async () => {
  const { apply } = await saved(RECIPES['reversed, within a horizon']);
  const [whole, lacking] = [await apply(RECORDS), await apply(without(RECORDS, 'died'))];
  expect(whole.rows.filter(({ cp_flagged }) => cp_flagged === '')).toEqual([]);
  expect(whole.summary.overall.risk.rows).toBe(RECORDS.filter(({ died, days }) => died || days >= 30).length);
  expect(answers(lacking.rows)).toEqual(answers(whole.rows));
  expect(lacking.summary.overall).toMatchObject({ verdict: 'no-test-rows', risk: { rows: 0 } });
  expect(await refusal(() => apply(without(RECORDS, 'days')))).toMatchObject({
    code: 'missing-column',
    column: 'days',
  });
});

test('doubts about a risk calibration come with it, and under minCell name no group', async () => {
  const records = RECORDS.map((row) => ({ ...row, risk: row.risk / 8 }));
  const { apply } = await saved(promising('sensitivity', { ...BY_ROLE, horizon }), records);
  const { result } = await apply(without(RECORDS, 'died'));
  const stored = ({ summary }) => summary.warnings.filter(({ message }) => message.startsWith(FROM_CALIBRATION));
  const [whole, shown] = [result, withhold(result, 11)].map(stored);
  expect(whole.map(({ code }) => code).sort()).toEqual(['level-left-out', 'lost-to-follow-up', 'miscalibrated']);
  expect(JSON.stringify(whole)).toContain('site=');
  expect(shown.map(({ code }) => code)).toEqual(whole.map(({ code }) => code));
  expect(JSON.stringify(shown)).not.toMatch(/site=|%|text of the warning/);
});

test('the share lost to follow-up is of all rows, whatever else is excluded, and the guarantee names it', async () => {
  const records = RECORDS.map((row, i) => ({ ...row, survival: i % 5 ? row.survival : null }));
  const data = scratch().writeCsv('lost.csv', records);
  const { summary } = await serialSession().run({ data, settings: RECIPES['reversed, within a horizon'] });
  const lost = summary.flow.exclusions.find(({ reason }) => reason.startsWith('Lost')).rows;
  const { message } = summary.warnings.find(({ code }) => code === 'lost-to-follow-up');
  expect(parseFloat(message)).toBeCloseTo((100 * lost) / records.length, 0);
  expect(guaranteeOf(summary.analysis).statement).toContain('among people not lost to follow-up');
});
