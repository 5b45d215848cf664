import type { Chart } from '#shared/charts/chart';
import { driftChart } from '#shared/charts/drift';
import { LIGHT } from '#shared/charts/theme';
import { countOf, formatCount, formatDate, formatList, formatName, textWidth } from '#shared/format';
import type { RunResult } from '#shared/results/plots';
import type { Summary } from '#shared/results/summary';
import { isWithheld } from '#shared/results/withheld';
import { ranked, shortlist } from '#shared/shortlist';
import { forestOf, viewOf } from '#shared/tasks/views';
import { type AuditRow, auditRows, isBroad, mainRows } from '#shared/wording/audit-rows';
import { findingOf, findingShape, keyFigures } from '#shared/wording/finding';
import { guaranteeAsFound } from '#shared/wording/follow-up';
import { guaranteeOf } from '#shared/wording/guarantee';
import { type Headline, shortGroups } from '#shared/wording/headline';
import type { KeyFigure } from '#shared/wording/key-figures';
import { goesByAlarm, isMonitored } from '#shared/wording/monitoring';
import { hasAudit } from '#shared/wording/terms';
import { fallsShort, TONE_SHAPES } from '#shared/wording/verdicts';
import { verdictKey } from './audit-table';
import { bullets, figure, note, shape } from './elements';
import { type Content, html, type Markup } from './markup';
import { leadingControlCharts } from './monitoring-section';
import type { ReportInput } from './report-input';

const MOST_WARNINGS = 2;
/** The pixels for what is said of the models. The first two get their say whatever it takes. */
const MODELS_HEIGHT = 190;

export function titleOf({ options, result: { summary } }: ReportInput): string {
  const { title, titleNamesTarget } = viewOf(summary);
  const { target } = summary.analysis;
  const subject = target && titleNamesTarget ? ` for ${formatName(target, 40)}` : '';
  const plain = summary.applied && !hasAudit(summary) ? 'A saved calibration applied to new rows' : title;
  return options.title?.trim() || plain + subject;
}

/** For a reader who has never met the terms. */
function primer(summary: Summary): string {
  const { analysis } = summary;
  const supplied =
    analysis.model.kind === 'supplied' ? ' This audit is valid only if the supplied model never saw these rows.' : '';
  return `${viewOf(summary).primer(analysis)} These are rates over many rows, and say nothing about one person.${supplied}`;
}

/** The files that were read, and how many of their rows no figure counts. */
function sourceText(summary: Summary): string {
  const { applied, data, newData, rows } = summary;
  const source = applied ? (newData ?? data) : data;
  const joined = (source.joins ?? []).map(({ file }) => formatName(file, 40));
  const files = formatName(source.file) + (joined.length > 0 ? ` joined with ${formatList(joined, 2)}` : '');
  if (isWithheld(source.rows)) return files;
  const leftOut = hasAudit(summary) ? rows.filtered + rows.excluded : 0;
  return `${files}, ${countOf(source.rows, 'row')}${leftOut > 0 ? ` (${formatCount(leftOut)} left out)` : ''}`;
}

function tile({ label, value, note, alarming }: KeyFigure, mark: string): Markup {
  return html`<div class="${alarming && 'fail'}">
    <dt>${label}</dt>
    <dd><strong>${alarming && shape(mark, 'fail')}${value}</strong><small>${note}</small></dd>
  </div>`;
}

/** Pixels that text will take, from its length: nothing here can measure it. */
function heightOf(texts: string[], lettersInLine: number, lineHeight: number): number {
  const lines = texts
    .flatMap((text) => text.split('\n'))
    .map((line) => Math.max(1, Math.ceil(textWidth(line) / lettersInLine)));
  return lines.reduce((height, count) => height + count * lineHeight + 4, 0);
}

function modelsHeight(models: Headline[]): number {
  return heightOf(
    models.map(({ headline }) => headline),
    92,
    21,
  );
}

/** What is left of the page for text and the chart's lines, once margins, tiles, legend and axis have had theirs. */
const ROOM = { a4: 738, letter: 670 };

const KEY_HEIGHT = 120;
const CAPTIONS_HEIGHT = 60;
/** The line that it takes to say what a chart leaves out. */
const OMISSION_HEIGHT = 15;

/** What page one already shows in full, so that no later section repeats it. */
export interface Shown {
  forest: boolean;
  /** How many of the task's lead charts. */
  leadCharts: number;
  controlCharts?: number;
}

/** The legend, headings and axis of a forest plot, which `ROOM` has allowed for. */
const FRAME_HEIGHT = 86;
const LEAST_LINES = 4;
/** The least and the most that a tight line of one takes. */
const [LOW_LINE, HIGH_LINE] = [17, 26];

const isSingle = (row: AuditRow): boolean => row.kind === 'overall' || isBroad(row);

/** At most `most` rows. Combinations go before any single group does, unless the finding names one. */
function forestRows(all: AuditRow[], most: number): AuditRow[] {
  if (all.length <= most) return all;
  const telling = all.filter((row) => isSingle(row) || fallsShort(row.verdict));
  const short = shortGroups(telling).filter(({ kind }) => kind !== 'overall');
  const needed = new Set([...telling.filter(isSingle), ...short.slice(0, 1)]);
  return needed.size <= most ? shortlist(telling, most, [...needed, ...short]) : mainRows(telling, most);
}

interface FittedForest {
  rows: AuditRow[];
  forest: Chart;
  /** The height that it leaves. */
  spare: number;
}

/** The forest plot with as many rows as fit a height. Lines close up before any is dropped. */
function fittedForest(summary: Summary, all: AuditRow[], height: number, most: number): FittedForest {
  const rows = forestRows(all, Math.max(LEAST_LINES, most));
  const fitted = (tight: boolean): FittedForest => {
    const forest = forestOf(summary, LIGHT, { rows, of: all, tight });
    const omission = rows.length < all.length ? OMISSION_HEIGHT : 0;
    return { rows, forest, spare: height + FRAME_HEIGHT - forest.height - omission };
  };
  const tight = fitted(true);
  if (tight.spare < 0)
    return rows.length > LEAST_LINES
      ? fittedForest(summary, all, height, rows.length - Math.ceil(-tight.spare / HIGH_LINE))
      : tight;
  const roomy = fitted(false);
  return roomy.spare < 0 ? tight : roomy;
}

/** Pooled marks take room, and a later section has them, so they go if that lets every single group be drawn. */
function pageForest(summary: Summary, all: AuditRow[], height: number): FittedForest {
  const fit = (rows: AuditRow[]): FittedForest => fittedForest(summary, rows, height, Math.floor(height / LOW_LINE));
  const hasEverySingle = ({ rows }: FittedForest): boolean =>
    rows.filter(isSingle).length === all.filter(isSingle).length;
  const paired = fit(all);
  if (hasEverySingle(paired)) return paired;
  const plain = fit(all.map((row) => ({ ...row, pooled: undefined })));
  return hasEverySingle(plain) ? plain : paired;
}

/** The first of the task's lead charts that fit a height, and the height that they leave. */
function leadCharts(result: RunResult, height: number): { lead: Content[]; left: number } {
  const lead: Content[] = [];
  for (const chart of viewOf(result.summary).leadCharts?.(result, LIGHT) ?? []) {
    const needed = chart ? chart.height + CAPTIONS_HEIGHT : 0;
    if (needed > height) break;
    height -= needed;
    lead.push(figure(chart));
  }
  return { lead, left: height };
}

function chartsOf(result: RunResult, height: number): { charts: Content; shown: Shown } {
  const { summary } = result;
  if (!hasAudit(summary)) {
    const { lead, left } = leadCharts(result, height);
    const drift = summary.drift.find(({ rows }) => rows === 'new');
    const chart = drift && driftChart(drift, LIGHT, Math.max(4, Math.floor(left / 27)));
    return { charts: [lead, figure(chart)], shown: { forest: false, leadCharts: lead.length } };
  }
  if (isMonitored(summary) && goesByAlarm(summary)) {
    const charts = leadingControlCharts(summary, height + KEY_HEIGHT / 2);
    return { charts, shown: { forest: false, leadCharts: 0, controlCharts: charts.length } };
  }
  const all = auditRows(summary);
  const { rows, forest, spare } = pageForest(summary, all, height);
  const { lead, left } = leadCharts(result, spare);
  const shown = { forest: rows.length === all.length, leadCharts: lead.length };
  const charts = [
    lead,
    figure(shown.forest ? forest : { ...forest, note: `${forest.note} See the section “Groups”.` }),
    left >= KEY_HEIGHT && verdictKey(summary, rows),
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
  const { tone, headline, models, caveat, details: reasons } = findingOf(summary);
  const details = caveat ? [...reasons, caveat] : reasons;
  const judged = models.filter((_, i) => i < 2 || modelsHeight(models.slice(0, i + 1)) <= MODELS_HEIGHT);
  if (judged.length < models.length)
    judged.push({
      tone: 'neutral',
      headline: `The section “Challengers” has ${formatCount(models.length - judged.length)} more.`,
    });
  const { holds } = guaranteeOf(summary.analysis, summary.warnings);
  const statement = guaranteeAsFound(summary);
  const title = titleOf(input);
  const byline = [
    options.author,
    options.modelVersion && formatName(options.modelVersion),
    formatDate(date),
    sourceText(summary),
    summary.applied && `under the calibration of ${formatDate(new Date(summary.applied.savedAt))}`,
  ]
    .filter(Boolean)
    .join(' · ');
  // A low recall is the headline already. Rows lost to follow-up lead, as they can be the cause of other warnings.
  const serious = ranked(summary.warnings, ({ code }) => Number(code === 'lost-to-follow-up'))
    .filter(({ serious, code }) => serious && code !== 'low-recall')
    .map(({ message }) => message);
  const warnings = serious.slice(0, MOST_WARNINGS).map((message) => formatName(message, 420));
  if (serious.length > warnings.length)
    warnings.push(`The last section has ${countOf(serious.length - warnings.length, 'more warning')} of this weight.`);
  const used =
    heightOf([title], 48, 31) +
    heightOf([headline], 72, 22) +
    modelsHeight(judged) +
    heightOf([byline, options.purpose ?? '', ...details, ...warnings, holds ? statement : ''], 104, 18) +
    heightOf([primer(summary)], 132, 15);
  const { charts, shown } = chartsOf(
    input.result,
    ROOM[options.paper?.toLowerCase() === 'letter' ? 'letter' : 'a4'] - used,
  );
  const page = html`<section class="first">
    <h1 dir="auto">${title}</h1>
    <p class="byline">${byline}</p>
    ${options.purpose && html`<p class="purpose" dir="auto">${options.purpose}</p>`}
    ${judged.map((each) => html`<p class="model">${shape(TONE_SHAPES[each.tone], each.tone)}<span>${each.headline}</span></p>`)}
    <div class="finding ${tone}">
      <h2>${shape(findingShape(summary, tone), tone)}<span>${headline}</span></h2>
      ${bullets(details)}
    </div>
    ${warnings.map((message) => html`<p class="serious"><b>Warning.</b> ${message}</p>`)}
    <dl class="figures">${keyFigures(summary).map((each) => tile(each, findingShape(summary, 'fail')))}</dl>
    ${charts} ${holds && html`<p><b>The guarantee.</b> ${statement}</p>`} ${note(primer(summary))}
  </section>`;
  return { page, shown };
}
