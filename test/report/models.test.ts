import { expect, test } from 'vitest';
import { consoleText } from '#electron/report/console-text';
import { reportHtml } from '#electron/report/report-html';
import { withhold } from '#electron/report/withhold';
import { findingOf } from '#shared/wording/finding';
import { wordWarning } from '#shared/wording/warnings/warnings';
import { analyse, BY_ROLE, simulate, SUPPLIED } from '../support/analyses';

/** Grades, which the model over-predicts by `bias` in group B. Groups C and D have 4 and 40 test rows. */
const grades = (bias, move = (value) => value) =>
  simulate(8000, 1, (_, gauss, row) => {
    const group = row < 8 ? 'C' : row < 88 ? 'D' : row % 8 < 2 ? 'B' : 'A';
    const truth = 3 + 0.5 * gauss();
    const [y, pred] = [truth + 0.6 * gauss(), truth + (group === 'B' ? bias : 0)].map(move);
    return { group, age: 20 + (row % 7), y, pred, other: move(truth), role: row % 2 ? 'test' : 'calibration' };
  });

const SETTINGS = { model: SUPPLIED, groups: ['group'], split: BY_ROLE };
const CHALLENGED = {
  ...SETTINGS,
  challengers: [{ name: '<b>new</b>', model: { kind: 'supplied', prediction: 'other' } }],
};

async function resultOf(records, settings = SETTINGS): Promise<any> {
  const { findings, plots } = await analyse(records, settings);
  const data = { file: 'grades.csv', sha256: '0', rows: records.length, notices: [] };
  const summary = { ...findings, data, tried: { runs: 1, seeds: 1 }, warnings: findings.warnings.map(wordWarning) };
  return { summary, plots, seconds: 0 };
}

const htmlOf = (result, options = {}) =>
  reportHtml({ result, options, date: new Date(0), analysisFile: { data: 'grades.csv', task: 'regression' } });
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const groupOf = ({ summary }, level) => summary.groups.find(({ by }) => by.group === level);
const large = (records) => records.filter(({ group }) => group < 'C');

test('each group’s accuracy is that of all its test rows, with a threshold or not', async () => {
  const records = grades(0.42);
  const result = await resultOf(records);
  expect(groupOf(result, 'C').verdict).toBe('uncalibrated');
  for (const level of [undefined, 'B', 'C']) {
    const rows = records.filter(({ group, role }) => role === 'test' && (level ?? group) === group);
    const [y, p] = [mean(rows.map((row) => row.y)), mean(rows.map((row) => row.pred))];
    const squared = mean(rows.map((row) => (row.pred - row.y) ** 2));
    const expected = {
      bias: p - y,
      rmse: Math.sqrt(squared),
      rSquared: 1 - squared / mean(rows.map((row) => (row.y - y) ** 2)),
      slope: mean(rows.map((row) => (row.y - y) * (row.pred - p))) / mean(rows.map((row) => (row.pred - p) ** 2)),
      absoluteError: mean(rows.map((row) => Math.abs(row.pred - row.y))),
      ownMeanAbsoluteError: mean(rows.map((row) => Math.abs(y - row.y))),
    };
    const found = level ? groupOf(result, level) : result.summary.overall;
    for (const [key, value] of Object.entries(expected)) expect(found[key], key).toBeCloseTo(value, 10);
  }
  // Student's t with 3 degrees of freedom.
  const { bias, biasCi, rmse } = groupOf(result, 'C');
  expect(biasCi[1] - bias).toBeCloseTo(3.182446305 * Math.sqrt((rmse ** 2 - bias ** 2) / 3), 8);
});

test.each([
  [1, 1e9],
  [1e-170, 0],
  [1e170, 0],
])('accuracy keeps its digits at %s times the scale, plus %s', async (scale, shift) => {
  const plain = groupOf(await resultOf(grades(0.42)), 'B');
  const moved = groupOf(await resultOf(grades(0.42, (value) => value * scale + shift)), 'B');
  for (const key of ['rSquared', 'slope']) expect(moved[key]).toBeCloseTo(plain[key], 6);
  for (const key of ['bias', 'rmse']) expect(moved[key] / scale).toBeCloseTo(plain[key], 6);
});

test('a model that over-predicts one group by 0.42 does not pass, though its intervals cover', async () => {
  const sound = findingOf((await resultOf(large(grades(0)))).summary);
  expect(sound).toMatchObject({ tone: 'pass', caveat: expect.stringContaining('depend on a person’s group') });

  const result = await resultOf(large(grades(0.42)));
  expect(groupOf(result, 'B')).toMatchObject({ verdict: 'on-target', biased: true });
  expect(groupOf(result, 'A').biased).toBeUndefined();
  expect(findingOf(result.summary)).toMatchObject({
    tone: 'caution',
    headline: expect.stringContaining('but the predictions are biased for group=B'),
    models: [{ tone: 'fail', headline: expect.stringMatching(/over-predicts for group=B, by 0\.4/) }],
  });
  expect(consoleText(result.summary)).toMatch(/^group=B .*Covered, but biased$/m);
  const html = htmlOf(result);
  expect(html.indexOf('over-predicts')).toBeLessThan(html.indexOf('Coverage is in line'));
  expect(html).toContain('Observed against predicted');
});

test('the report compares the models and describes the rows and the study, with every name as text', async () => {
  const records = grades(0.42);
  const result = await resultOf(records, CHALLENGED);
  const html = htmlOf(result, { setting: 'Two <i>colleges</i>', modelVersion: 'v2' });
  expect(html).toContain('“&lt;b&gt;new&lt;/b&gt;” does better than the model “pred” on mean absolute error');
  for (const words of ['Challengers', 'Who the rows are', 'Two &lt;i&gt;colleges']) expect(html).toContain(words);
  expect(html).not.toContain('<b>new');
  const ofB = records.filter(({ group }) => group === 'B');
  expect(result.summary.profile.characteristics.map(({ column }) => column)).toEqual(['y', 'age']);
  expect(result.summary.profile.groups.find(({ label }) => label === 'group=B')).toMatchObject({
    rows: ofB.length,
    values: ['y', 'age'].map((key) => ({ value: expect.closeTo(mean(ofB.map((row) => row[key])), 10) })),
  });
});

test('minCell keeps a small group, and the one that would give it away, out of all of these', async () => {
  const settings = { ...CHALLENGED, balance: 'none' };
  const { summary, plots } = withhold(await resultOf(grades(0.42), settings), 11);
  expect(summary.withheld.map(({ label }) => label)).toEqual(['group=C', 'group=D']);
  for (const part of [summary.comparisons, summary.challengers, summary.profile, plots.agreement]) {
    expect(JSON.stringify(part)).toContain('group=B');
    expect(JSON.stringify(part)).not.toMatch(/group=[CD]/);
  }
  expect(plots.agreement.flatMap(({ bins }) => bins).filter(({ rows }) => rows < 11)).toEqual([]);
});

test('minCell hides a count of a few rows in the table of who the rows are, and a second with it', async () => {
  const records = large(grades(0)).map((record, row) => ({
    ...record,
    age: record.group === 'A' ? 'xxy'[row % 3] : row < 12 ? 'y' : 'x',
  }));
  const { profile } = withhold(await resultOf(records), 11).summary;
  expect(profile.groups.map(({ values }) => values[1].value === null)).toEqual([false, true, true]);
});

test.each([
  ['ones', (row) => Number(row < 12)],
  ['zeros, beside missing values', (row) => (row < 12 ? 0 : row < 400 ? null : 1)],
])('minCell hides a few %s in a column of 0 and 1, which a mean would give away', async (_, valueAt) => {
  const records = large(grades(0)).map((record, row) => ({
    ...record,
    age: record.group === 'A' ? row % 2 : valueAt(row),
  }));
  const result = await resultOf(records);
  expect(result.summary.profile.characteristics[1]).toMatchObject({ kind: 'share', level: '1' });
  const { profile } = withhold(result, 11).summary;
  expect(profile.groups.map(({ values }) => values[1].value === null)).toEqual([false, true, true]);
  expect(JSON.stringify(profile)).not.toContain('otherRows');
});

test('one excluded row hides the counts that would place it, and not who the rows are', async () => {
  const records = large(grades(0)).map((record, row) => ({ ...record, pred: row === 0 ? null : record.pred }));
  const { flow, profile } = withhold(await resultOf(records), 11).summary;
  expect(flow.groups.slice(1).map(({ rows }) => rows)).toEqual([NaN, NaN]);
  expect(profile.groups.map(({ rows }) => rows)).toEqual(
    [undefined, 'A', 'B'].map((level) => records.slice(1).filter(({ group }) => (level ?? group) === group).length),
  );
});

test('a challenger’s finding owns up to the tests that minCell withholds', async () => {
  const result = await resultOf(grades(0.42), { ...CHALLENGED, balance: 'none' });
  const said = ({ summary }) => findingOf(summary).models[1].headline;
  expect(said(result)).not.toContain('withheld');
  expect(said(withhold(result, 11))).toMatch(/does better .* Other tests are withheld, and may differ\.$/);
});

test('a biased combination has its line in the table of accuracy', async () => {
  const records = large(grades(0)).map((record, row) => {
    const sex = 'FM'[(row >> 3) % 2];
    return { ...record, sex, pred: record.pred + (record.group === 'B' && sex === 'F' ? 0.6 : 0) };
  });
  const html = htmlOf(await resultOf(records, { ...SETTINGS, groups: ['group', 'sex'] }));
  const [table] = html.match(/How accurate the predictions are.*?<\/table>/s);
  expect(table.match(/group=.; sex=./g)).toEqual(['group=B; sex=F']);
});

test('a challenger that wins on one metric is not called better, and what counts against it is said', async () => {
  // It is closer for most rows, far off for a few, and too low in group B.
  const records = simulate(4000, 2, (_, gauss, row) => {
    const [y, group] = [gauss(), row % 8 < 2 ? 'B' : 'A'];
    const other = y + (row % 400 < 2 ? 14 * (row % 800 < 2 ? 1 : -1) : 0.6 * gauss()) - (group === 'B' ? 0.6 : 0);
    return { group, y, pred: y + gauss(), other, role: row % 2 ? 'test' : 'calibration' };
  });
  const { summary } = await resultOf(records, CHALLENGED);
  const { tone, headline } = findingOf(summary).models[1];
  const [theirs, ours] = [summary.challengers[0].overall, summary.overall];
  expect(tone).toBe('neutral');
  expect(headline).toMatch(/does better than the model “pred” on mean absolute error \([^)]*\) overall, but worse/);
  expect(headline).toContain('worse on mean absolute error and mean squared error for group=B.');
  expect(headline).toMatch(/Its mean squared error is higher \(.*\), though chance could explain that\./);
  expect(headline).toContain(`mean width ${theirs.meanWidth.toFixed(2)} against ${ours.meanWidth.toFixed(2)}.`);
  expect(headline).toMatch(/under-predicts? for group=B/);
});

test('a bias that looks large, but not surely so, is named', async () => {
  const result = await resultOf(large(grades(0.15)));
  expect(groupOf(result, 'B').biased).toBeUndefined();
  expect(findingOf(result.summary).models[0].headline).toContain(
    `It may over-predict for group=B, by ${groupOf(result, 'B').bias.toFixed(3)}`,
  );
});

test('page one counts the rows left out unless that count is withheld', async () => {
  const result = await resultOf(large(grades(0)).map((row, i) => ({ ...row, pred: i < 3 ? null : row.pred })));
  const byline = (shown) => /class="byline">([^<]*)/.exec(htmlOf(shown))[1];
  expect(byline(result)).toContain('grades.csv, 7,912 rows (3 left out)');
  result.summary.rows.excluded = NaN;
  expect(byline(result)).not.toContain('left out');
});
