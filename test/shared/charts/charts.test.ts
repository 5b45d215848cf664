import { describe, expect, test } from 'vitest';
import { percentAxis } from '#shared/charts/chart';
import { compareChart } from '#shared/charts/compare';
import { driftChart } from '#shared/charts/drift';
import { init } from '#shared/charts/echarts';
import { forestChart } from '#shared/charts/forest';
import { coverageAlongChart } from '#shared/charts/slices';
import { stabilityChart } from '#shared/charts/stability';
import { type ChartTheme, DARK, LIGHT } from '#shared/charts/theme';
import type { RunResult } from '#shared/results/plots';
import { classChart } from '#shared/tasks/classification/charts';
import { recallChart } from '#shared/tasks/outliers/recall-chart';
import { viewOf } from '#shared/tasks/views';
import { VERDICTS } from '#shared/wording/verdicts';
import { svgOf } from '../../support/charts';
import { fullResult, HOSTILE_NAMES } from '../../support/results';

function everyChart(result: RunResult, theme: ChartTheme) {
  const { summary, plots } = result;
  return [
    forestChart(summary, theme),
    classChart(summary, theme),
    recallChart(summary, theme),
    stabilityChart(summary, theme),
    driftChart(summary.drift[0], theme),
    compareChart([{ name: HOSTILE_NAMES[0], summary }], theme),
    coverageAlongChart({ band: plots.band!, analysis: summary.analysis }, theme),
    ...viewOf(summary).resultCharts(result, theme),
  ].filter((chart) => chart !== undefined);
}

describe.each(['regression', 'classification', 'outliers'] as const)('%s', (task) => {
  test('every chart draws, keeps hostile names as text, and has a text alternative', () => {
    const charts = everyChart(fullResult(task, HOSTILE_NAMES), task === 'outliers' ? DARK : LIGHT);
    expect(charts.length).toBeGreaterThanOrEqual(8);
    for (const chart of charts) {
      const svg = svgOf(chart);
      expect(svg, chart.title).not.toMatch(/NaN|undefined|Infinity|<img|<script|" onload=/);
      expect(`${chart.description} ${chart.note}`, chart.title).toMatch(/^(?!.*(NaN|undefined|null)).{20,}/);
    }
  });
});

test('a chart that is resized, or given other figures, draws exactly what a new one would', () => {
  const drawn = (svg: string) =>
    svg
      .replace(/<style[^]*<\/style>|zr\d+-[\w-]+/g, '')
      .split('\n')
      .sort();
  const [before, after] = [
    ['a', 'b', 'c'],
    ['North', 'South'],
  ].map((names) => everyChart(fullResult('regression', names), LIGHT));
  after.forEach((next, index) => {
    const chart = init(null, null, { renderer: 'svg', ssr: true, width: 380, height: before[index].height });
    chart.setOption(before[index].option);
    chart.setOption(next.option, { notMerge: true });
    chart.resize({ width: 700, height: next.height });
    expect(drawn(chart.renderToSVGString()), next.title).toEqual(drawn(svgOf(next)));
    chart.dispose();
  });
});

test('a tooltip is never HTML, and rich-text markup in a name is disarmed', () => {
  const { tooltip } = forestChart(fullResult('regression', ['a']).summary, LIGHT).option as any;
  expect(tooltip.renderMode).toBe('richText');
  expect(tooltip.formatter({ data: { tip: '{a|b}' } })).not.toMatch(/\{\w+\|/);
});

test("the forest plot's items carry their group, and its figures give way on a narrow screen", () => {
  const chart = forestChart(fullResult('regression', ['North', 'South']).summary, LIGHT);
  const items = (chart.option.series as any[]).flatMap(({ data }) => data.flatMap((item: any) => item.group ?? []));
  expect(items).toEqual(['Everyone', 'site=North', 'site=South']);
  expect([svgOf(chart).includes('Verdict'), svgOf(chart, 380).includes('Verdict')]).toEqual([true, false]);
});

test('each verdict has a shape of its own', () => {
  expect(new Set(Object.values(VERDICTS).map(({ shape }) => shape)).size).toBe(Object.keys(VERDICTS).length);
});

test('an axis of percentages has round ends that hold its data, within none and all', () => {
  expect(percentAxis('', [0.58, 0.97])).toMatchObject({ min: 0.5, max: 1, interval: 0.1 });
  expect(percentAxis('', [0.85, 0.92])).toMatchObject({ min: 0.84, max: 0.94, interval: 0.02 });
  expect(percentAxis('', [0, 1])).toMatchObject({ min: 0, max: 1 });
});

test.each([LIGHT, DARK])('every colour used for words has a contrast of 4.5 on the $background page', (theme) => {
  const luminance = (colour: string) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, i) => {
      const level = parseInt(colour.slice(1 + 2 * i, 3 + 2 * i), 16) / 255;
      return sum + weight * (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4);
    }, 0.05);
  for (const colour of [theme.text, theme.muted, ...Object.values(theme.tones)]) {
    for (const ground of [theme.background, theme.stripe]) {
      const ratio = luminance(colour) / luminance(ground);
      expect(Math.max(ratio, 1 / ratio), colour).toBeGreaterThanOrEqual(4.5);
    }
  }
});
