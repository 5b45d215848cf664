import { expect, test } from 'vitest';
import { consoleText } from '#electron/report/console-text';
import { groupRecords } from '#electron/report/group-records';
import { figures, fullResult, group, HOSTILE_NAMES, summaryWith } from '../support/results';

test('groups.csv has everyone, then each group, at full precision and beside its pooled figures', () => {
  const level = (covered: number) => group({ age: '<40' }, figures(covered, 3, 'inconclusive', { meanWidth: Math.PI }));
  const overall = figures(900, 1000, 'on-target');
  const { header, records } = groupRecords(
    summaryWith({}, overall, [level(2)], { pooled: { overall, groups: [level(1)] } }),
  );
  const [everyone, young] = records.map((record) =>
    Object.fromEntries(header.map((name, index) => [name, record[index]])),
  );
  expect(everyone).toMatchObject({ group: 'Everyone', kind: 'overall', verdict: 'on-target', meanWidth: null });
  expect(young).toMatchObject({ group: 'age=<40', coverage: 2 / 3, pooledCoverage: 1 / 3, meanWidth: Math.PI });
});

test('no name can send a terminal a control character', () => {
  const text = consoleText(fullResult('regression', HOSTILE_NAMES.slice(6)).summary);
  expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(text).toContain('Warning: site=ward');
});

test('the console table stays short, and keeps the group that fails', () => {
  const groups = Array.from({ length: 200 }, (_, i) =>
    group({ site: `${i}` }, figures(45, 50, i === 150 ? 'under-covered' : 'inconclusive')),
  );
  const text = consoleText(summaryWith({}, figures(900, 1000, 'on-target'), groups));
  expect(text.split('\n').length).toBeLessThan(35);
  expect(text).toMatch(/^site=150 .*Under-covered$/m);
});
