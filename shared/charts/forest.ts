import { countOf, NO_FIGURE } from '../format';
import type { Figures } from '../results/figures';
import type { Summary } from '../results/summary';
import { moreRowsText } from '../wording/audit-columns';
import { type AuditRow, auditRows, mainRows, omissionNote } from '../wording/audit-rows';
import { capitalised, costText, hasCost, rateScale, termsFor } from '../wording/terms';
import { auditLook, SHAPES, verdictLook } from '../wording/verdicts';
import { type Chart, type LegendKey, percentAxis, sentences } from './chart';
import { goalLines } from './goal';
import { type Dot, dotMarks } from './marks';
import { type FrameRow, MOST_ROWS, rowFrame } from './row-frame';
import { wholeName } from './text';
import type { ChartTheme } from './theme';

/** Pooled, then balanced. */
function pair(row: AuditRow, text: (figures: Figures) => string): string {
  return row.pooled && text(row.pooled) !== NO_FIGURE ? `${text(row.pooled)} → ${text(row)}` : text(row);
}

function costColumn(summary: Summary): { heading: string; text: (figures: Figures) => string } | undefined {
  const heading = capitalised(termsFor(summary.analysis).size);
  return hasCost(summary) ? { heading, text: (figures) => costText(summary.analysis, figures) } : undefined;
}

function frameRow(row: AuditRow, summary: Summary, theme: ChartTheme): FrameRow {
  const { analysis } = summary;
  const scale = rateScale(summary.analysis);
  const { word, tone } = auditLook(row, analysis);
  const cost = costColumn(summary);
  const tip = [
    `${word}${moreRowsText(row) ? `: ${moreRowsText(row)}` : ''}`,
    row.ci &&
      `${capitalised(termsFor(analysis).rate)} ${scale.text(row)} (95% CI ${scale.rangeText(row)}) of ${countOf(row.testRows, termsFor(analysis).testRow)}`,
    row.unbounded > 0 && countOf(row.unbounded, 'unbounded row'),
    row.pooled && `Pooled: ${scale.text(row.pooled)}, ${verdictLook(row.pooled.verdict, analysis).word.toLowerCase()}`,
    cost && `${cost.heading} ${pair(row, cost.text)}`,
  ];
  const cells = [{ text: row.ci ? scale.text(row) : NO_FIGURE }, { text: word, colour: theme.tones[tone] }];
  return {
    name: row.label,
    group: row.label,
    strong: row.kind === 'overall',
    tip: tip.filter(Boolean).join('\n'),
    cells: cost ? [...cells, { text: pair(row, cost.text) }] : cells,
  };
}

function describe(rows: AuditRow[], summary: Summary): string {
  const { analysis } = summary;
  const scale = rateScale(analysis);
  const { rate, goal } = termsFor(analysis);
  const listed = mainRows(rows, 8);
  const lines = listed.map(
    (row) => `${wholeName(row.label)}: ${scale.text(row)}, ${auditLook(row, analysis).word.toLowerCase()}`,
  );
  return sentences(
    `${capitalised(rate)}${analysis.method.control === 'fdr' ? '' : ` against the ${scale.goalText} ${goal}`}.`,
    `${lines.join('. ')}.`,
    omissionNote(listed, rows, summary),
  );
}

export interface ForestRows {
  rows: AuditRow[];
  /** Those that they were taken from. */
  of: AuditRow[];
  /** One page of several, which share an axis; otherwise the rest are said to be left out. */
  paged?: boolean;
  /** Lines as close as they can be read, so that one more group fits a page. */
  tight?: boolean;
}

export function forestRows(summary: Summary, wanted: (row: AuditRow) => boolean): ForestRows {
  const all = auditRows(summary).filter(wanted);
  return { rows: mainRows(all, MOST_ROWS), of: all };
}

/** A short plot can afford roomier lines. */
function pairedRowHeight(rows: number, tight?: boolean): number {
  return tight ? 22 : rows <= 6 ? 34 : 27;
}

/** Each group's rate against the goal, pooled beside balanced, and its cost. */
export function forestChart(
  summary: Summary,
  theme: ChartTheme,
  { rows, of, paged, tight }: ForestRows = forestRows(summary, ({ kind }) => kind !== 'class'),
): Chart {
  const { analysis } = summary;
  const scale = rateScale(analysis);
  const { audited, rateAxis, rateHeading } = termsFor(analysis);
  const paired = rows.some(({ pooled }) => pooled);
  const goal = goalLines(analysis, theme, 'x', true);
  const cost = costColumn(summary);
  const dot = (figures: Figures, hollow: boolean): Dot => {
    const { shape, tone } = auditLook(figures, analysis);
    return {
      value: scale.value(figures),
      range: scale.range(figures),
      shape,
      hollow,
      colour: hollow && tone !== 'fail' ? theme.muted : theme.tones[tone],
    };
  };
  const pairKeys: LegendKey[] = [
    { name: 'Pooled (hollow, above)', shape: SHAPES.circle, colour: theme.muted, hollow: true },
    { name: 'Balanced (solid)', shape: SHAPES.circle, colour: theme.text },
  ];
  const ends = (paged ? of : rows).flatMap((row) => [
    ...(scale.range(row) ?? []),
    ...((row.pooled && scale.range(row.pooled)) ?? []),
  ]);
  return {
    title: `${capitalised(audited)}${of.length > 1 ? ' by group' : ''}`,
    description: describe(rows, summary),
    note: sentences(
      'Lines are 95% confidence intervals, and the shape of a mark is its verdict.',
      analysis.method.control === 'fdr' && 'No limit is drawn, as it is on the share of flags that are false.',
      !paged && omissionNote(rows, of, summary),
    ),
    ...rowFrame(
      {
        rows: rows.map((row) => frameRow(row, summary, theme)),
        among: of.map(({ label }) => label),
        rowHeight: pairedRowHeight(rows.length, tight) - (paired ? 0 : 5),
        axis: percentAxis(rateAxis, [...ends, ...goal.values]),
        keys: [...goal.keys, ...(paired ? pairKeys : [])],
        columns: [
          { heading: rateHeading, align: 'right' },
          { heading: 'Verdict', align: 'left' },
          ...(cost
            ? [{ heading: `${cost.heading}${paired ? ',\npooled → balanced' : ''}`, align: 'right' } as const]
            : []),
        ],
        series: goal.series,
        marks: (index, x, y) => {
          const row = rows[index];
          if (!row.pooled) return dotMarks(dot(row, false), x, y, theme);
          return [...dotMarks(dot(row.pooled, true), x, y - 6, theme), ...dotMarks(dot(row, false), x, y + 4.5, theme)];
        },
      },
      theme,
    ),
  };
}
