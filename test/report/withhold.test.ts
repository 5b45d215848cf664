import { expect, test } from 'vitest';
import { consoleText } from '#electron/report/console-text';
import { groupRecords } from '#electron/report/group-records';
import { withhold } from '#electron/report/withhold';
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

test('a level that is small among the new rows alone is hidden there, with a second', () => {
  const result = fullResult('outliers', SITES);
  result.summary.newRows!.groups[3].rows = 2;
  result.summary.newRows!.groups[0].rows = 30;
  const { groups, newRows } = withhold(result, 5).summary;
  expect([groups.length, newRows!.groups.map(({ label }) => label)]).toEqual([4, ['site=Second', 'site=Third']]);
});
