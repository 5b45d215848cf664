import { formatList, formatNumber, formatPercent, formatValue } from '../format';
import type { Summary } from '../results/summary';
import { ranked } from '../shortlist';
import type { AuditRow } from '../wording/audit-rows';
import { type Chart, sentences, SWATCHES } from './chart';
import { levelRows, type Measure } from './level-rows';
import { barMark } from './marks';
import { rowFrame } from './row-frame';
import { wholeName } from './text';
import type { ChartTheme } from './theme';

interface Part {
  name: string;
  colour: string;
  share(row: AuditRow): number;
}

interface Stack {
  rows: AuditRow[];
  among: string[];
  measure: Measure<AuditRow>;
  parts: Part[];
  columns: { heading: string; text(row: AuditRow): string }[];
}

function stackedChart({ rows, among, measure, parts, columns }: Stack, theme: ChartTheme): Omit<Chart, 'title'> {
  const shares = (row: AuditRow): string[] => parts.map(({ name, share }) => `${name} ${formatPercent(share(row))}`);
  return {
    description: `The ${measure.worst} first. ${formatList(
      ranked(rows, measure.badness).map((row) => `${wholeName(row.label)} (${shares(row).join(', ')})`),
      6,
    )}.`,
    ...rowFrame(
      {
        rows: rows.map((row) => ({
          name: row.label,
          group: row.label,
          strong: row.kind === 'overall',
          tip: shares(row).join('\n'),
          cells: columns.map(({ text }) => ({ text: text(row) })),
        })),
        among,
        axis: { name: 'Share of test rows', percent: true, min: 0, max: 1, interval: 0.25 },
        keys: parts.map(({ name, colour }) => ({ name, colour, shape: SWATCHES.block })),
        columns: columns.map(({ heading }) => ({ heading, align: 'right' })),
        marks: (index, x, y) => {
          let end = 0;
          return parts.map(({ share, colour }) => barMark([end, (end += share(rows[index]))], x, y, colour, 14));
        },
      },
      theme,
    ),
  };
}

const SET_SIZE: Measure<AuditRow> = {
  badness: ({ meanSetSize }) => meanSetSize,
  worst: 'greatest mean size',
  text: ({ meanSetSize }) => formatNumber(meanSetSize),
  also: (rows) => ranked(rows, ({ emptyShare }) => emptyShare || null),
};

const UNDECIDED: Measure<AuditRow> = {
  badness: ({ decisions }) => decisions?.across,
  worst: 'greatest share across',
  text: ({ decisions }) => formatPercent(decisions?.across),
};

/** How many classes the sets hold, in each level and class. */
export function setSizeChart(summary: Summary, theme: ChartTheme): Chart | undefined {
  const { rows, among, note } = levelRows(summary, (row) => row.setSizes && row.testRows > 0, SET_SIZE);
  if (rows.length === 0) return undefined;
  const last = theme.ramp.length;
  const parts = ['Empty (a miss)', '1 class', '2 classes', '3 classes', `${last} or more`]
    .map((name, size): Part => {
      const count = ({ setSizes = [] }: AuditRow): number =>
        setSizes.slice(size, size < last ? size + 1 : undefined).reduce((sum, rows) => sum + rows, 0);
      return {
        name,
        colour: size === 0 ? theme.tones.fail : theme.ramp[size - 1],
        share: (row) => count(row) / row.testRows,
      };
    })
    .filter(({ share }) => rows.some((row) => share(row) > 0));
  const columns: Stack['columns'] = [
    { heading: 'Mean size', text: SET_SIZE.text },
    { heading: 'No model', text: (row) => formatNumber(row.noModelSetSize) },
  ];
  return {
    title: 'Size of the sets',
    note: sentences('A set of one class is a definite answer; a set of every class says nothing.', note),
    ...stackedChart({ rows, among, measure: SET_SIZE, parts, columns }, theme),
  };
}

/** How often an interval settles which side of the decision threshold a row is on. */
export function decisionChart(summary: Summary, theme: ChartTheme): Chart | undefined {
  const { rows, among, note } = levelRows(summary, (row) => typeof row.decisions?.across === 'number', UNDECIDED);
  if (rows.length === 0) return undefined;
  const at = formatValue(summary.analysis.decisionThreshold);
  const parts: Part[] = [
    { name: `Wholly below ${at}`, colour: theme.ramp[1], share: (row) => row.decisions?.below ?? 0 },
    { name: 'Across it', colour: theme.grid, share: (row) => row.decisions?.across ?? 0 },
    { name: 'Wholly at or above it', colour: theme.ramp[3], share: (row) => row.decisions?.above ?? 0 },
  ];
  const columns: Stack['columns'] = [{ heading: 'Across', text: UNDECIDED.text }];
  return {
    title: `Intervals against the decision threshold of ${at}`,
    note: sentences('An interval across the threshold leaves the decision open.', note),
    ...stackedChart({ rows, among, measure: UNDECIDED, parts, columns }, theme),
  };
}
