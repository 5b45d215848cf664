import { expect, test } from 'vitest';
import { consoleText } from '#electron/report/console-text';
import { groupRecords } from '#electron/report/group-records';
import { withhold } from '#electron/report/withhold';
import { columnsNotice, noticeFor } from '#shared/wording/notices';
import { raceCriterion } from '#shared/wording/race';
import { FROM_CALIBRATION } from '#shared/wording/stored-warning';
import { figures, fullResult, group, resultWith, summaryWith } from '../support/results';

const SITES = ['Tiny', 'Second', 'Third', 'Fourth'];

test('without minCell the result is untouched', () => {
  const result = fullResult('regression', SITES);
  expect(withhold(result, undefined)).toBe(result);
});

test.each(['regression', 'classification', 'outliers'] as const)(
  '%s: a small group and its cover are named, and have no figure anywhere',
  (task) => {
    const result = fullResult(task, SITES);
    const before = JSON.stringify(result);
    const { summary, plots } = withhold(result, 11);
    expect(summary.withheld!.map(({ label }) => label)).toEqual(['site=Tiny', 'site=Second']);
    const rest = JSON.stringify([{ ...summary, withheld: [], warnings: [] }, plots]);
    expect(rest).not.toMatch(/site ?= ?(Tiny|Second)/);
    expect(rest).toContain('site=Third');
    expect([plots.band!.points, plots.difficulty!.points]).toEqual([[], []]);
    expect(JSON.stringify(result)).toBe(before);
  },
);

test('groups.csv and the console mark a withheld group and give none of its figures', () => {
  const { summary } = withhold(fullResult('regression', SITES), 11);
  const record = groupRecords(summary).records.find(([label]) => label === 'site=Tiny')!;
  expect(record.filter((value) => value !== null)).toEqual(['site=Tiny', 'level', 'withheld']);
  expect(consoleText(summary)).toContain('2 groups are withheld');
});

test('a large group with a few known outliers shows its false alarms and not its recall', () => {
  const site = (name: string, knownOutliers: number) =>
    group({ site: name }, figures(95, 100, 'inconclusive', { knownOutliers, caught: 1, recall: 1 / knownOutliers }));
  const result = resultWith(
    summaryWith({ task: 'outliers' }, figures(285, 300, 'on-target'), [site('a', 2), site('b', 40), site('c', 20)]),
  );
  const { groups, pooled } = withhold(result, 11).summary;
  expect(groups.map(({ coverage, knownOutliers }) => [coverage, knownOutliers])).toEqual([
    [0.95, undefined],
    [0.95, 40],
    [0.95, undefined],
  ]);
  expect(pooled.groups).toEqual(groups);
});

test("a rare class can't be counted from the observed shares", () => {
  const classes = [3, 40, 57].map((rows, y) => group({ y: `${y}` }, figures(rows, rows, 'inconclusive'), 'class'));
  const overall = figures(100, 100, 'on-target', { observedShares: [0.03, 0.4, 0.57] });
  const { summary } = withhold(resultWith(summaryWith({ task: 'classification' }, overall, classes)), 11);
  expect([summary.overall.observedShares, summary.groups.length]).toEqual([undefined, 1]);
});

test('a figure or a warning that has not been declared is hidden', () => {
  const result = fullResult('regression', SITES);
  const { summary } = result;
  for (const record of [summary, summary.overall, summary.groups[3], summary.newRows, result.plots.band])
    Object.assign(record!, { undeclared: 'Tiny has 7 rows' });
  summary.warnings = [
    { code: 'new', serious: true, message: 'Tiny has 7 rows', fixes: [{ label: 'Tiny has 7 rows', settings: {} }] },
  ];
  const shown = withhold(result, 11);
  expect(JSON.stringify(shown)).not.toContain('7 rows');
  expect(shown.summary.warnings).toMatchObject([{ code: 'new', serious: true }]);
});

test("a saved calibration's warnings and its file's size say nothing of the rows that it was made from", () => {
  const result = fullResult('regression', ['Only']);
  const { summary } = result;
  const data = { ...summary.data, rows: 4807, notices: [{ code: 'totals-row', message: 'Skipped line 4809.' }] };
  summary.applied = {
    savedAt: '',
    appVersion: '',
    data,
    analysis: summary.analysis,
    calibrationRows: 900,
    columns: [],
    holdsRows: false,
  };
  summary.warnings = [
    { code: 'small-group', message: `${FROM_CALIBRATION}"site=Tiny" has fewer than 9 calibration rows.` },
    { code: 'outside-bounds', message: `${FROM_CALIBRATION}The bounds rule out 2 rows, the first on line 4801.` },
  ];
  const { applied, warnings } = withhold(result, 2).summary;
  expect(JSON.stringify([applied, warnings])).not.toMatch(/Tiny|480\d/);
  expect(warnings.every(({ message }) => message.startsWith(FROM_CALIBRATION))).toBe(true);
});

test("a withheld group's width and p-value don't surface in a shown group's percentiles or adjusted p-value", () => {
  const site = (name: string, rows: number, meanWidth: number, adjustedPValue: number) => ({
    ...group({ site: name }, figures(rows - 1, rows, 'inconclusive', { meanWidth, widthPercentiles: [meanWidth] })),
    adjustedPValue,
  });
  const sites = [site('a', 8, 9.5, 0.31), site('b', 20, 2, 1), site('c', 30, 3, 0.31), site('d', 40, 4, 0.2)];
  const overall = figures(94, 98, 'on-target', { meanWidth: 3.7, widthPercentiles: [2, 3, 9.5] });
  const { summary } = withhold(resultWith(summaryWith({}, overall, sites)), 11);
  expect(summary.overall.widthPercentiles).toBeNull();
  expect(summary.groups.map((each) => [each.adjustedPValue, each.widthPercentiles])).toEqual([
    [null, [3]],
    [0.2, [4]],
  ]);
});

test('a few rows that a filter on a group column removes are hidden, with the rows read', () => {
  const result = fullResult('regression', SITES);
  result.summary.analysis.filter = [{ column: 'site', in: SITES }];
  result.summary.flow.filters = [{ condition: 'site is one of four', removed: 4 }];
  const { flow, rows, data } = withhold(result, 5).summary;
  expect([flow.filters[0].removed, rows.filtered, rows.read, data.rows]).toEqual([NaN, NaN, NaN, NaN]);
});

test("a random split's train and calibration rows don't tell how many test rows are unbounded", () => {
  const sex = (name: string) =>
    group({ sex: name }, figures(90, 100, 'inconclusive', { unbounded: 3, calibrationRows: 103 }));
  const overall = figures(180, 200, 'inconclusive', { unbounded: 6, calibrationRows: 206 });
  const { summary } = withhold(resultWith(summaryWith({}, overall, [sex('F'), sex('M')])), 11);
  const counts = [summary.overall, ...summary.groups].map(({ calibrationRows }) => calibrationRows);
  expect([...counts, summary.rows.train, summary.rows.calibration]).toEqual(Array(5).fill(NaN));
});

test('a level that is small among the new rows alone is hidden there, with a second', () => {
  const result = fullResult('outliers', SITES);
  result.summary.newRows!.groups[3].rows = 2;
  result.summary.newRows!.groups[0].rows = 30;
  const { groups, newRows } = withhold(result, 5).summary;
  expect([groups.length, newRows!.groups.map(({ label }) => label)]).toEqual([4, ['site=Second', 'site=Third']]);
});

test('a notice is hidden with the count of rows for what it says, and not for holding a digit', () => {
  const result = fullResult('regression', ['Only']);
  const notices = [noticeFor('blank-rows', { count: 2 }), columnsNotice('decimal-comma', ['hba1c'])];
  const { data, analysis } = result.summary;
  result.summary.applied = {
    savedAt: '',
    appVersion: '',
    data: { ...data, notices },
    analysis,
    calibrationRows: 900,
    columns: [],
    holdsRows: false,
  };
  expect(withhold(result, 2).summary.applied.data.notices).toEqual(notices.slice(1));
});

test('a race loses its count of train rows with the calibration rows', () => {
  const result = fullResult('regression', ['Only']);
  const comparison = { measure: 'width' as const, rows: 4807, isSample: false, noise: 0.02 };
  result.summary.race = { criterion: raceCriterion(comparison), comparison, candidates: [], chosen: 'Linear' };
  expect(withhold(result, 2).summary.race).toEqual(result.summary.race);
  result.summary.overall.calibrationRows = 1;
  const { race } = withhold(result, 2).summary;
  expect(race.criterion).toContain('target coverage, on train rows, each');
  expect(JSON.stringify(race)).not.toMatch(/4,?807/);
});
