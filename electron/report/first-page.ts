import type { Task } from '#shared/analysis/schema';
import { driftChart } from '#shared/charts/drift';
import { forestChart, forestRowHeight } from '#shared/charts/forest';
import { recallChart } from '#shared/charts/recall';
import { LIGHT } from '#shared/charts/theme';
import { countOf, formatDate, formatName, textWidth } from '#shared/format';
import type { Summary } from '#shared/results/summary';
import { isWithheld } from '#shared/results/withheld';
import { type AuditRow, auditRows, isBroad, mainRows } from '#shared/wording/audit-rows';
import { findingOf } from '#shared/wording/finding';
import { guaranteeOf } from '#shared/wording/guarantee';
import { type KeyFigure, keyFigures } from '#shared/wording/key-figures';
import { hasAudit, rateScale } from '#shared/wording/terms';
import { fallsShort, SHAPES, TONE_SHAPES } from '#shared/wording/verdicts';
import { verdictKey } from './audit-table';
import { bullets, figure, note, shape } from './elements';
import { type Content, html, type Markup } from './markup';
import type { ReportInput } from './report-input';

const TITLES: Record<Task, string> = {
  regression: 'Audit of prediction intervals',
  classification: 'Audit of prediction sets',
  outliers: 'Audit of outlier flags',
};

const MOST_WARNINGS = 2;

export function titleOf({ options, result: { summary } }: ReportInput): string {
  const { task, target } = summary.analysis;
  const subject = target && task !== 'outliers' ? ` for ${formatName(target, 40)}` : '';
  const plain = summary.applied && !hasAudit(summary) ? 'A saved calibration applied to new rows' : TITLES[task];
  return options.title?.trim() || plain + subject;
}

/** For a reader who has never met the terms. */
function primer(summary: Summary): string {
  const { analysis } = summary;
  const { goalText } = rateScale(analysis);
  const target = formatName(analysis.target ?? 'the outcome', 40);
  const meaning: Record<Task, string> = {
    regression: `Each row gets an interval for ${target}. Coverage is the share of intervals that hold the true value; the target is ${goalText}.`,
    classification: `Each row gets a set of possible values of ${target}. Coverage is the share of sets that hold the true one; the target is ${goalText}.`,
    outliers: `A false alarm is a clean row that gets flagged. Recall is the share of known outliers that get flagged.${analysis.method.control === 'fdr' ? ` The ${goalText} limit is on the share of flags that are false, on average over batches. It is no limit on any group's false alarms.` : ''}`,
  };
  const supplied =
    analysis.model.kind === 'supplied' ? ' This audit is valid only if the supplied model never saw these rows.' : '';
  return `${meaning[analysis.task]} These are rates over many rows, and say nothing about one person.${supplied}`;
}

function tile({ label, value, note, alarming }: KeyFigure): Markup {
  return html`<div class="${alarming && 'fail'}">
    <dt>${label}</dt>
    <dd><strong>${alarming && shape(SHAPES.cross, 'fail')}${value}</strong><small>${note}</small></dd>
  </div>`;
}

/** Pixels that text will take, from its length: nothing here can measure it. */
function heightOf(texts: string[], lettersInLine: number, lineHeight: number): number {
  const lines = texts
    .flatMap((text) => text.split('\n'))
    .map((line) => Math.max(1, Math.ceil(textWidth(line) / lettersInLine)));
  return lines.reduce((height, count) => height + count * lineHeight + 4, 0);
}

/** What is left of the page for text and the chart's lines, once margins, tiles, legend and axis have had theirs. */
const ROOM = { a4: 710, letter: 642 };

const KEY_HEIGHT = 120;
const CAPTIONS_HEIGHT = 60;
/** The line that it takes to say what a chart leaves out. */
const OMISSION_HEIGHT = 15;

/** What page one already shows in full, so that no later section repeats it. */
export interface Shown {
  forest: boolean;
  recall: boolean;
}

/** When not all fit: the broad groups, and of the combinations only those that fall short. */
function forestRows(all: AuditRow[], most: number): AuditRow[] {
  return mainRows(
    all.filter((row) => row.kind === 'overall' || isBroad(row) || fallsShort(row.verdict)),
    most,
  );
}

function chartsOf(summary: Summary, height: number): { charts: Content; shown: Shown } {
  if (!hasAudit(summary)) {
    const drift = summary.drift.find(({ rows }) => rows === 'new');
    const chart = drift && driftChart(drift, LIGHT, Math.max(4, Math.floor(height / 27)));
    return { charts: figure(chart), shown: { forest: false, recall: false } };
  }
  const all = auditRows(summary);
  const lines = (room: number): number => Math.max(4, Math.floor(room / forestRowHeight(Infinity)));
  const rows = all.length <= lines(height) ? all : forestRows(all, lines(height - OMISSION_HEIGHT));
  const forest = forestChart(summary, LIGHT, { rows, of: all });
  const recall = recallChart(summary, LIGHT);
  const spare = height - rows.length * forestRowHeight(rows.length) - (rows.length < all.length ? OMISSION_HEIGHT : 0);
  const recallHeight = recall ? recall.height + CAPTIONS_HEIGHT : Infinity;
  const shown = { forest: rows.length === all.length, recall: recallHeight <= spare };
  const charts = [
    shown.recall && figure(recall),
    figure(shown.forest ? forest : { ...forest, note: `${forest.note} See the section “Groups”.` }),
    spare - (shown.recall ? recallHeight : 0) >= KEY_HEIGHT && verdictKey(summary, rows),
  ];
  return { charts, shown };
}

/** All that a reader who stops at page one must know. */
export function firstPage(input: ReportInput): { page: Markup; shown: Shown } {
  const {
    options,
    date,
    result: { summary },
  } = input;
  const { tone, headline, details } = findingOf(summary);
  const { holds, statement } = guaranteeOf(summary.analysis, summary.warnings);
  const title = titleOf(input);
  const source = summary.applied ? (summary.newData ?? summary.data) : summary.data;
  const byline = [
    options.author,
    formatDate(date),
    isWithheld(source.rows) ? formatName(source.file) : `${formatName(source.file)}, ${countOf(source.rows, 'row')}`,
    summary.applied && `under the calibration of ${formatDate(new Date(summary.applied.savedAt))}`,
  ]
    .filter(Boolean)
    .join(' · ');
  // A low recall is the headline already.
  const serious = summary.warnings
    .filter(({ serious, code }) => serious && code !== 'low-recall')
    .map(({ message }) => message);
  const warnings = serious.slice(0, MOST_WARNINGS).map((message) => formatName(message, 420));
  if (serious.length > warnings.length)
    warnings.push(`The last section has ${countOf(serious.length - warnings.length, 'more warning')} of this weight.`);
  const used =
    heightOf([title], 48, 31) +
    heightOf([headline], 72, 22) +
    heightOf([byline, options.purpose ?? '', ...details, ...warnings, holds ? statement : ''], 104, 18) +
    heightOf([primer(summary)], 132, 15);
  const { charts, shown } = chartsOf(summary, ROOM[options.paper?.toLowerCase() === 'letter' ? 'letter' : 'a4'] - used);
  const page = html`<section class="first">
    <h1 dir="auto">${title}</h1>
    <p class="byline">${byline}</p>
    ${options.purpose && html`<p class="purpose" dir="auto">${options.purpose}</p>`}
    <div class="finding ${tone}">
      <h2>${shape(TONE_SHAPES[tone], tone)}<span>${headline}</span></h2>
      ${bullets(details)}
    </div>
    ${warnings.map((message) => html`<p class="serious"><b>Warning.</b> ${message}</p>`)}
    <dl class="figures">${keyFigures(summary).map(tile)}</dl>
    ${charts} ${holds && html`<p><b>The guarantee.</b> ${statement}</p>`} ${note(primer(summary))}
  </section>`;
  return { page, shown };
}
