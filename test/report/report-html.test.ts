import { expect, test } from 'vitest';
import { html } from '#electron/report/markup';
import { reportHtml } from '#electron/report/report-html';
import type { ReportOptions } from '#shared/analysis/schema';
import type { RunResult } from '#shared/results/plots';
import type { RowPage } from '#shared/results/rows';
import { figures, fullResult, HOSTILE_NAMES, resultWith, summaryWith } from '../support/results';

function report(result: RunResult, options: ReportOptions = {}, rows?: RowPage) {
  const analysisFile = { task: result.summary.analysis.task, data: 'data.csv', report: options };
  return reportHtml({ result, options, rows, analysisFile, date: new Date(2026, 2, 3) });
}

const textOf = (page: string) =>
  page
    .replace(/<style[^]*?<\/style>/g, '')
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ');
const plain = fullResult('regression', ['North', 'South']);

test('a template escapes every value, and keeps nested markup', () => {
  const attack = `<a href='x'>"&`;
  expect(html`<p>${[html`<b>${attack}</b>`, false, 0]}</p>`.source).toBe(
    '<p><b>&lt;a href=&#39;x&#39;&gt;&quot;&amp;</b>0</p>',
  );
});

test.each(['regression', 'classification', 'outliers'] as const)(
  '%s: no name or option becomes markup, and nothing is fetched',
  (task) => {
    const attack = HOSTILE_NAMES.join(' ');
    const page = report(fullResult(task, HOSTILE_NAMES), { title: HOSTILE_NAMES[1], author: attack, purpose: attack });
    const withoutValues = page.replace(/="[^"]*"/g, '=""');
    expect(page).not.toMatch(/<(script|img|link|iframe)|url\((?!#)|@import/);
    expect(withoutValues).not.toMatch(/<[^>]*\s(on\w+|src|href)=/);
    expect(page).toContain("default-src 'none'");
    expect(textOf(page)).toContain('&lt;img src=x onerror=alert(1)&gt;');
    expect(textOf(page)).not.toMatch(/\bNaN\b|undefined|\bnull\b|\[object/);
  },
);

test('page one has the title, author, purpose, date, finding, usefulness and forest plot', () => {
  const [first] = report(plain, { title: 'My title', author: 'Audit office', purpose: 'For the board' }).split(
    '</section>',
  );
  for (const words of [
    'My title',
    'Audit office',
    'For the board',
    '3 March 2026',
    'Coverage is',
    'with no model',
    'site=South',
  ]) {
    expect(textOf(first)).toContain(words);
  }
});

test('the report identifies its data and holds an analysis file that can be read back', () => {
  const options = { title: 'a "quoted"\nline \u202e' };
  const page = report(plain, options);
  expect(page).toContain(plain.summary.data.sha256);
  const json = /<pre>([^]*)<\/pre>/.exec(page)![1].replaceAll('&quot;', '"');
  expect(JSON.parse(json)).toEqual({ task: 'regression', data: 'data.csv', report: options });
});

test('single rows appear, listed or plotted, only on request', () => {
  const rows: RowPage = {
    columns: [
      { name: 'cp_row', type: 'number' },
      { name: 'y', type: 'number' },
    ],
    total: 1,
    rows: [[4321, 9.876]],
  };
  const traces = (options: ReportOptions) =>
    [/9\.876/, />Missed</, />One row</].map((trace) => trace.test(report(plain, options, rows)));
  expect(traces({})).toEqual([false, false, false]);
  expect(traces({ includeRows: true })).toEqual([true, true, true]);
});

test('a run with no test rows still accounts for its rows, and is not called an applied calibration', () => {
  const text = textOf(report(resultWith(summaryWith({}, figures(0, 0, 'no-test-rows')))));
  expect(text).toMatch(/Coverage was not measured.*What became of the rows/);
  expect(text).not.toMatch(/saved calibration|NaN/);
});

test('the paper is A4 unless Letter is asked for, and pages are numbered', () => {
  expect(report(plain)).toMatch(/size: A4;[^]*counter\(page\)/);
  expect(report(plain, { paper: 'Letter' })).toContain('size: letter;');
});
