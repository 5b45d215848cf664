import { expect, test } from 'vitest';
import { fallsShortAnywhere } from '#electron/cli/deliver';
import { consoleText } from '#electron/report/console-text';
import { withhold } from '#electron/report/withhold';
import { formatCount, formatPercent } from '#shared/format';
import { roundedCutoff } from '#shared/tasks/risk/names';
import { viewOf } from '#shared/tasks/views';
import { findingOf, keyFigures } from '#shared/wording/finding';
import { BY_ROLE, noisyCurve, SUPPLIED } from '../../support/analyses';
import { given, patients, promising, RISK } from '../../support/risks';
import { exportCsv, scratch, serialSession } from '../../support/sessions';

const ROWS = patients(3000, 1, 1.2).map((row, i) => ({
  ...row,
  survival: 1 - row.risk,
  percent: 100 * row.risk,
  grade: Math.ceil(5 * row.risk),
  site: i < 25 ? 'rare' : row.site,
}));
const files = scratch();
const data = files.writeCsv('data.csv', ROWS);
const session = serialSession();
const run = (settings) => session.run({ data, settings: { groups: ['sex'], ...settings } });
const said = ({ summary }) => [findingOf(summary).headline, ...findingOf(summary).details].join(' ');
const page = async (of = 'run', report = {}) =>
  (await session.reportHtml({ of, report })).replace(/<(style|pre)>.*?<\/\1>|<[^>]*>/gs, ' ').replace(/\s+/g, ' ');

function counted(rows, test, noun = '') {
  const count = rows.filter(test).length;
  return `${formatCount(count)} of ${formatCount(rows.length)}${noun} (${formatPercent(count / rows.length)})`;
}

const missedOf = (events, test) => counted(events, test).replace(/ of (\S+) (.*)/, ' $2 of the $1 people with “died”');

test('the finding counts the events that the rows show to be missed, however the model is written', async () => {
  const events = ROWS.filter(({ died }) => died);
  const missed = ({ risk }) => risk < 0.2;
  const [women, men] = ['F', 'M'].map((sex) =>
    counted(
      events.filter((row) => row.sex === sex),
      missed,
    ),
  );
  const counts = `the model misses ${missedOf(events, missed)}: ${women} for sex=F, against ${men} for sex=M.`;
  for (const [model, cutoff, at] of [
    [{ prediction: 'risk' }, 0.2, 'risk ≥ 20%'],
    [{ prediction: 'percent', percentages: true }, 20, 'risk ≥ 20%'],
    [{ prediction: 'survival', reversed: true }, 0.8, 'survival ≤ 0.8'],
    [{ score: 'grade' }, 2, 'grade ≥ 2'],
  ]) {
    const { summary } = await run({ ...given(cutoff), model: { kind: 'supplied', ...model } });
    expect(findingOf(summary)).toMatchObject({ tone: 'caution', headline: `With alerts for ${at}, ${counts}` });
  }
});

test.each([
  ['specificity', ({ died }) => !died, ({ risk }) => risk >= 0.2, ' non-events'],
  ['npv', ({ risk }) => risk < 0.2, ({ died }) => died, ' all-clears'],
  ['ppv', ({ risk }) => risk >= 0.2, ({ died }) => !died, ' alerts'],
])('a promise of %s is told in its own rows', async (promise, among, wrong, noun) => {
  const result = await run(given(0.2, { promise }));
  expect(findingOf(result.summary).headline).toContain(counted(ROWS.filter(among), wrong, noun));
  expect(said(result).includes('depends on how common')).toBe(promise !== 'specificity');
});

test('one click leads to a safe cut-off, with who set it, who has no guarantee, and its cost', async () => {
  const settings = { ...given(0.2, { pickedOnTheseRows: true }), groups: ['sex', 'site'] };
  const audit = await run(settings);
  expect(said(audit)).toContain('picked by looking at these rows');
  expect(said(audit)).not.toContain('safe');
  const [fix] = viewOf(audit.summary).remedies(audit.summary);
  const result = await run({ ...settings, ...fix.settings });
  await exportCsv(session, 'run', files.path('safe'));
  const tested = files.readCsv('safe', 'test-rows.csv');
  const flags = [({ risk }) => risk >= 0.2, ({ cp_flagged }) => cp_flagged === '1'];
  const alerts = flags.map((flag) => ((100 * tested.filter(flag).length) / tested.length).toFixed(1));
  const missed = flags.map((flag) => tested.filter((row) => row.died === '1' && !flag(row)).length);
  expect(said(result)).toContain(
    `people go from ${alerts.join(' to ')}, and missed events go from ${missed.join(' to ')} of`,
  );
  expect(said(result)).toMatch(
    /is safe .* 90% confidence.* that has enough .* the one that sex=F needs \(\d+ calibration events\)/,
  );
  expect(said(result)).not.toContain('picked');
  expect(await page()).toMatch(/no guarantee for site=rare \(\d+\)/);
});

test('without a confidence no cut-off is safe, and its chance of failing is said', async () => {
  const result = await run(promising('sensitivity', { balance: 'none' }));
  expect(said(result)).not.toContain('safe');
  expect(said(result)).toContain(
    `promise is up to ${formatPercent(result.summary.cutoffRules[0].cutoffs[0].chanceOfFailing)}`,
  );
  expect(said(await run(promising('sensitivity', { balance: 'groups' })))).toContain('the law may forbid');
});

test('a cut-off that decides nothing is said first', async () => {
  expect(said(await run(given(0.005)))).toMatch(/^Nearly everyone is flagged/);
  expect(said(await run(given(1)))).toMatch(/^Nobody is flagged/);
});

test('a second promise that fails is a failure', async () => {
  const { summary } = await run({ ...given(0.05, { promise: 'both' }), groups: [] });
  expect([summary.overall.verdict, findingOf(summary).tone, fallsShortAnywhere(summary)]).toEqual([
    'on-target',
    'fail',
    true,
  ]);
});

test('a printed cut-off is rounded to its cautious side', () => {
  expect(['>=', '>', '<=', '<'].map((sign) => roundedCutoff(0.123456, sign))).toEqual([0.1234, 0.1235, 0.1235, 0.1234]);
  expect([0.29, 0, -3, 123456].map((value) => roundedCutoff(value, '>='))).toEqual([0.29, 0, -3, 123456]);
});

test('the files hold what the rows give', async () => {
  await run(given(0.2));
  await exportCsv(session, 'run', files.path('given'));
  const [women, men] = ['F', 'M'].map((sex) => ROWS.filter((row) => row.sex === sex));
  const count = (rows, died) => rows.filter((row) => row.died === died && row.risk >= 0.2).length;
  const sensitivity = (rows) => count(rows, 1) / rows.filter(({ died }) => died).length;
  const line = (file, wanted) => files.readCsv('given', file).find((row) => row.group === 'sex=F' && wanted(row));
  const atCutoff = line('cutoffs.csv', ({ cutoff }) => cutoff === '0.2');
  expect(Number(atCutoff.netBenefit)).toBeCloseTo((count(women, 1) - count(women, 0) / 4) / women.length, 10);
  for (const row of [atCutoff, line('groups.csv', () => true)])
    expect(Number(row.sensitivity)).toBeCloseTo(sensitivity(women), 10);
  expect(Number(line('gaps.csv', ({ metric }) => metric === 'sensitivity').difference)).toBeCloseTo(
    sensitivity(women) - sensitivity(men),
    10,
  );
});

const UNTRUE =
  /.{0,60}(coverage|covered|(?<!confidence )interval|\bwidth|\bNaN\b|undefined|\bnull\b|Infinity).{0,40}/gi;

test.each([
  ['no cut-off', given(undefined), {}],
  ['a grade', { ...given(2), model: { kind: 'supplied', score: 'grade' } }, {}],
  ['three zones', promising('both', { recalibrate: 'logistic' }), {}],
  ['NPV', promising('npv'), {}],
  ['too few events', { ...RISK, alpha: 0.001 }, {}],
  ['small groups withheld', promising('specificity', { groups: ['site'], balance: 'groups' }), { minCell: 20 }],
])('the report of %s speaks of no coverage, interval or width', async (_, settings, report) => {
  const { summary } = withhold(await run(settings), report.minCell);
  const text = [await page('run', report), consoleText(summary), JSON.stringify(keyFigures(summary))].join(' ');
  expect(text.match(UNTRUE)).toBeNull();
  // The table of who the rows are is headed by the file's own columns, one of which is named "risk".
  const prose = text.replace(/Who the rows are Group.*?Everyone/, '');
  if (settings.model.score) expect(prose.match(/.{0,60}(risk|probabilit).{0,40}/gi)).toBeNull();
});

test('a saved calibration tells of its flags, and of its misses once there are outcomes', async () => {
  const calibration = files.path('saved.equicover');
  const [{ value }] = (await run({ ...RISK, calibrationConfidence: 0.9 })).summary.cutoffRules[0].cutoffs;
  await session.saveCalibration({ path: calibration });
  const later = patients(600, 2, 1.2);
  const apply = (rows) =>
    session.apply({ calibration, data: files.writeCsv(`new${Object.keys(rows[0]).length}.csv`, rows) });
  expect(said(await apply(later))).toContain(
    missedOf(
      later.filter(({ died }) => died),
      ({ risk }) => risk < value,
    ),
  );
  const blind = await apply(later.map(({ sex, risk, x, site }) => ({ sex, risk, x, site })));
  expect(said(blind)).toContain(`${counted(later, ({ risk }) => risk >= value, ' new rows')} were flagged`);
  expect((await page('applied')).match(UNTRUE)).toBeNull();
});

test('the finding of any task names the group that set a strictest threshold', async () => {
  const rows = noisyCurve(2000, 1);
  const settings = {
    task: 'regression',
    target: 'y',
    model: SUPPLIED,
    u: { kind: 'none' },
    split: BY_ROLE,
    groups: ['sex'],
    balance: 'strictest',
  };
  const result = await session.run({ data: files.writeCsv('curve.csv', rows), settings });
  const women = rows.filter(({ sex, role }) => sex === 'F' && role === 'calibration').length;
  expect(said(result)).toContain(`The threshold is the one that sex=F needs (${women} calibration rows).`);
});
