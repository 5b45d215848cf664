import { describe, expect, test } from 'vitest';
import { bandPlot } from '#electron/engine/results/findings';
import { reportHtml } from '#electron/report/report-html';
import { compareChart } from '#shared/charts/compare';
import { driftChart } from '#shared/charts/drift';
import { forestChart } from '#shared/charts/forest';
import { coverageAlongChart } from '#shared/charts/slices';
import { stabilityChart } from '#shared/charts/stability';
import { LIGHT } from '#shared/charts/theme';
import { setSizeChart } from '#shared/tasks/classification/charts';
import { flagRateChart } from '#shared/tasks/outliers/flag-rate-chart';
import { recallChart } from '#shared/tasks/outliers/recall-chart';
import { bandChart } from '#shared/tasks/regression/band-chart';
import { decisionChart } from '#shared/tasks/regression/decision-chart';
import { widthChart } from '#shared/tasks/regression/width-chart';
import { analyse, BY_ROLE, SUPPLIED } from '../../support/analyses';
import { svgOf, textsOf } from '../../support/charts';
import { figures, fullResult, group, resultWith, summaryWith } from '../../support/results';

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const drawn = (chart) => textsOf(svgOf(chart));
const overall = figures(9000, 10_000, 'on-target');

function report(summary) {
  return reportHtml({
    result: resultWith(summary),
    options: {},
    analysisFile: { task: 'regression' },
    date: new Date(),
  } as any);
}

const pageOne = (summary) => textsOf(report(summary).split('</section>')[0]);

describe('along a column', () => {
  /** Test rows, of which the first `covered` lie inside their interval. */
  const rowsOf = (value, rows, covered) =>
    many(rows, (i) => ({ along: value, y: i < covered ? 0 : 9, pred: 0, role: 'test' }));

  async function plotted(tested) {
    const calibration = many(20, () => ({ ...tested[0], y: 1, role: 'calibration' }));
    const run = await analyse([...calibration, ...tested], { model: SUPPLIED, split: BY_ROLE });
    return { band: bandPlot(run.test, 'along'), analysis: run.test.analysis };
  }

  test('all of 40 sites are drawn, the small one that is covered 34% too', async () => {
    const data = await plotted([...many(39, (i) => rowsOf(`site ${i}`, 60, 54)).flat(), ...rowsOf('worst', 50, 17)]);
    const chart = coverageAlongChart(data, LIGHT);
    expect(drawn(chart).filter((text) => /^site|^worst/.test(text))).toHaveLength(40);
    expect(drawn(chart)).toContain('34.0%');
    expect(chart.description).toContain('first. worst: 34.0%');
    expect(chart.note).not.toContain('shown');
  });

  test('of 401 levels, those of one missed row do not crowd out a weak site, and both charts say what is left', async () => {
    const data = await plotted([
      ...many(100, (i) => rowsOf(`single ${i}`, 1, 0)).flat(),
      ...many(300, (i) => rowsOf(`site ${i}`, 60, 54)).flat(),
      ...rowsOf('worst', 50, 17),
    ]);
    for (const chart of [coverageAlongChart(data, LIGHT), bandChart(data, LIGHT)]) {
      expect(drawn(chart)).toContain('worst');
      expect(chart.note).toMatch(/40 of 401 levels are shown.*among the others is 0\.0%, of 1 test row\./);
    }
  });

  test('rows with no value are drawn, or said to be left out', async () => {
    const data = await plotted([...many(200, (i) => rowsOf(i, 1, 1)).flat(), ...rowsOf(null, 50, 17)]);
    expect(drawn(coverageAlongChart(data, LIGHT))).toEqual(expect.arrayContaining(['(missing)', '34.0%']));
    expect(bandChart(data, LIGHT).note).toContain('50 more rows with no value');
  });

  test('long names that differ only in the middle read differently', async () => {
    const name = (i) => `${'Teaching Hospital '.repeat(3)}${100 + i}${' Regional Trust'.repeat(9)}`;
    const data = await plotted(many(12, (i) => rowsOf(name(i), 20, 18)).flat());
    for (const chart of [coverageAlongChart(data, LIGHT), bandChart(data, LIGHT)])
      expect(many(12, (i) => drawn(chart).some((text) => text.includes(`${100 + i}`)))).not.toContain(false);
  });
});

describe('page one', () => {
  const small = many(60, (i) => group({ site: `${i}` }, figures(17, 20, 'inconclusive')));

  test('draws the largest levels of each column, though they are on target', () => {
    const large = [{ site: 'main' }, { sex: 'F' }, { sex: 'M' }].map((by) =>
      group(by, figures(4500, 5000, 'on-target')),
    );
    expect(pageOne(summaryWith({}, overall, [...small, ...large]))).toEqual(
      expect.arrayContaining(['site=main', 'sex=F', 'sex=M']),
    );
  });

  test('draws every single group before any combination that the finding does not name', () => {
    const levels = many(17, (i) =>
      group({ site: `${i}` }, figures(i ? 180 : 100, 200, i ? 'on-target' : 'under-covered')),
    );
    const cells = many(30, (i) => group({ site: '0', ward: `${i}` }, figures(1, 5, 'below-target')));
    expect(pageOne(summaryWith({}, overall, [...levels, ...cells]))).toEqual(
      expect.arrayContaining(levels.map(({ label }) => label)),
    );
  });

  test('gives up the pooled marks before it gives up a single group', () => {
    const levels = many(22, (i) => group({ site: `${i}` }, figures(180, 200, 'on-target')));
    const summary = summaryWith({ groups: ['site'], balance: 'groups' }, overall, levels, {
      pooled: { overall, groups: levels },
    });
    expect(pageOne(summary)).toEqual(expect.arrayContaining(levels.map(({ label }) => label)));
    expect(pageOne(summary)).not.toContain('Pooled (hollow, above)');
  });

  test('draws the least covered group, whatever its kind or verdict, when many fall short', () => {
    const groups = [
      ...many(40, (i) => group({ site: `${i}` }, figures(160, 200, 'under-covered'))),
      group({ site: 'low' }, figures(3, 9, 'below-target')),
      group({ site: '1', sex: 'F' }, figures(5, 100, 'under-covered')),
    ];
    expect(pageOne(summaryWith({}, overall, groups))).toEqual(expect.arrayContaining(['site=low', 'site=1; sex=F']));
  });
});

test('a forest plot says how many groups it leaves out, and how they fared', () => {
  const groups = [
    ...many(100, (i) => group({ site: `short ${i}` }, figures(i, 200, 'under-covered'))),
    ...many(3, (i) => group({ site: `tiny ${i}` }, figures(0, 0, 'uncalibrated', { unbounded: 2 }))),
  ];
  expect(forestChart(summaryWith({}, overall, groups), LIGHT).note).toContain(
    '79 of 103 groups are shown; 21 of the others fall short; 3 not shown are uncalibrated; the lowest coverage among those left out is 39.5%, of 200 test rows.',
  );
});

test("the report's long plots and lists own up to their limits", () => {
  const groups = many(182, (i) => group({ site: `${i}` }, figures(45, 50, 'inconclusive')));
  const newGroups = groups.map(({ label }, i) => ({ label, rows: i === 181 ? 4321 : 1 }));
  const newRows = { rows: 4502, unanswered: 0, unbounded: 0, noted: 0, groups: newGroups };
  const page = report(summaryWith({}, overall, groups, { newRows }));
  expect(page).toContain('Over the 6 parts, 159 of 182 groups are shown');
  expect(page).toMatch(/4,321[^]*160 of 182 groups are shown, the largest/);
});

test.each([
  ['outliers', recallChart, { recall: 0, caught: 0, recallCi: [0, 0.17] }, 'lowest recall among the others is 20.0%'],
  ['regression', widthChart, { meanWidth: 9, medianWidth: 9 }, 'greatest mean width among the others is 1.60'],
  ['regression', decisionChart, { decisions: { below: 0, across: 1, above: 0 } }, 'across among the others is 30.0%'],
  ['classification', setSizeChart, { meanSetSize: 2 }, 'greatest mean size among the others is 1.30'],
] as const)(
  '%s: chart %# keeps the worst by its own measure, though coverage there is fine',
  (task, chartOf, bad, said) => {
    const { summary } = fullResult(task, many(60, String));
    Object.assign(summary.groups[30], bad, { verdict: 'on-target', coverage: 0.99 });
    const chart = chartOf(summary, LIGHT);
    expect(drawn(chart)).toContain('site=30');
    expect(chart.description).toContain('first. site=30');
    expect(chart.note).toContain(said);
  },
);

test('groups of one flagged row do not crowd out the site with most flags, nor steady groups an unsteady one', () => {
  const { summary } = fullResult('outliers', many(60, String));
  summary.newRows.groups.forEach((each, i) => Object.assign(each, i === 50 ? { rows: 100, flagged: 70 } : { rows: 1 }));
  expect(drawn(flagRateChart(summary, LIGHT))).toContain('site=50');
  summary.stability.groups[51].percentiles[0] = 0.4;
  expect(drawn(stabilityChart(summary, LIGHT))).toContain('site=50');
});

test('a drift chart counts the drifted columns that it has no room for', () => {
  const chart = driftChart(fullResult('regression', many(20, String)).summary.drift[0], LIGHT);
  expect(chart.note).toContain('15 of 20 comparisons are shown; drift was detected in 5 of the others');
  expect(chart.description).toContain('and 12 more');
});

test('a comparison says that it leaves out runs of another task', () => {
  const runs = (['outliers', 'regression'] as const).map((task) => ({
    name: task,
    summary: fullResult(task, ['a']).summary,
  }));
  expect(compareChart(runs, LIGHT).note).toContain('leaves out 1 run of another task');
});

test('a name is not cut to read like that of a group which is left out', () => {
  const name = (i) => `${'x'.repeat(30)}${1000 + i}${'x'.repeat(30)}`;
  const { summary } = fullResult('regression', many(2, name));
  const rows = summary.groups as any;
  expect(drawn(forestChart(summary, LIGHT, { rows: rows.slice(1), of: rows })).join()).toContain('1001');
});
