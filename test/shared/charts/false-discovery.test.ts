import { expect, test } from 'vitest';
import { compareChart } from '#shared/charts/compare';
import { forestChart } from '#shared/charts/forest';
import { scoreChart } from '#shared/tasks/outliers/score-chart';
import { coverageAlongChart } from '#shared/charts/slices';
import { stabilityChart } from '#shared/charts/stability';
import { LIGHT } from '#shared/charts/theme';
import { analyse, BY_ROLE, resultRecords, simulate } from '../../support/analyses';
import { svgOf } from '../../support/charts';
import { fullResult } from '../../support/results';

const FDR = { kind: 'split', control: 'fdr' } as const;

test('no chart of false alarms draws a limit or a tolerance under false discovery control', () => {
  const { summary, plots } = fullResult('outliers', ['North', 'South']);
  const limits = () =>
    [
      forestChart(summary, LIGHT),
      stabilityChart(summary, LIGHT),
      compareChart([{ name: 'Run', summary }], LIGHT),
      coverageAlongChart({ band: plots.band, analysis: summary.analysis }, LIGHT),
    ].map((chart) => /Limit 10%|Tolerated|10% limit|p ≤ α/.test(svgOf(chart) + chart.description));
  expect(limits()).toEqual([true, true, true, true]);
  summary.analysis.method = { ...summary.analysis.method, ...FDR };
  expect(limits()).toEqual([false, false, false, false]);
});

function screened(count, seed, outliers, role) {
  return simulate(count, seed, (_, gauss, row) => ({
    x: gauss() + (row < outliers ? 4 : 0),
    site: row % 2 ? 'A' : 'B',
    y: Number(row < outliers),
    role,
  }));
}

function runWith(testOutliers, newOutliers, balance) {
  const records = [
    ...screened(300, 1, 0, 'train'),
    ...screened(900, 2, 0, 'calibration'),
    ...screened(300, 3, testOutliers, 'test'),
  ];
  const settings = {
    task: 'outliers',
    outlierValue: 1,
    features: ['x'],
    model: { kind: 'knn' },
    groups: ['site'],
    balance,
  };
  return analyse(
    records,
    { ...settings, method: FDR, split: BY_ROLE },
    { newRecords: screened(300, 4, newOutliers, 'test') },
  );
}

test.each(['none', 'groups'])(
  "balance %s: each batch's thresholds part its flagged rows from the rest",
  async (balance) => {
    const run = await runWith(40, 150, balance);
    for (const [batch, evaluation] of [
      ['test', run.test],
      ['new', run.fresh],
    ] as const) {
      const rows = resultRecords(evaluation);
      const thresholds = run.plots.scores.thresholds.filter((threshold) => threshold.batch === batch);
      const beyond = (row) =>
        row.cp_score > thresholds.find(({ label }) => [row.cp_group, 'Everyone'].includes(label)).value;
      expect(rows.some(beyond)).toBe(true);
      expect(rows.map((row) => Number(beyond(row)))).toEqual(Array.from((evaluation.answers as any).flagged));
    }
  },
);

test('a batch with no flags has no threshold', async () => {
  const run = await runWith(0, 150, 'none');
  expect(run.findings.overall.falseAlarms).toBe(0);
  const { note } = scoreChart(run.plots.scores, run.test.analysis, LIGHT);
  expect(note).toContain('Threshold for the new rows');
  expect(note).not.toContain('test rows');
});
