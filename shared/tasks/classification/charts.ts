import { type Chart, sentences } from '../../charts/chart';
import { forestChart, forestRows } from '../../charts/forest';
import { levelRows, type Measure } from '../../charts/level-rows';
import { type Share, type Stack, stackedChart } from '../../charts/shares';
import type { ChartTheme } from '../../charts/theme';
import { formatNumber } from '../../format';
import type { Summary } from '../../results/summary';
import { ranked } from '../../shortlist';
import { type AuditRow, isWholeClass } from '../../wording/audit-rows';
import { fallsShort } from '../../wording/verdicts';

const SET_SIZE: Measure<AuditRow> = {
  badness: ({ meanSetSize }) => meanSetSize,
  worst: 'greatest mean size',
  text: ({ meanSetSize }) => formatNumber(meanSetSize),
  also: (rows) => ranked(rows, ({ emptyShare }) => emptyShare || null),
};

/** How many classes the sets hold, in each level and class. */
export function setSizeChart(summary: Summary, theme: ChartTheme): Chart | undefined {
  const { rows, among, note } = levelRows(summary, (row) => row.setSizes && row.testRows > 0, SET_SIZE);
  if (rows.length === 0) return undefined;
  const last = theme.ramp.length;
  const parts = ['Empty (a miss)', '1 class', '2 classes', '3 classes', `${last} or more`]
    .map((name, size): Share => {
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

/** The forest plot of each true class, alone and within each level. */
export function classChart(summary: Summary, theme: ChartTheme): Chart | undefined {
  const classes = forestRows(summary, ({ kind }) => kind === 'class' || kind === 'overall');
  return classes.rows.length > 1
    ? { ...forestChart(summary, theme, classes), title: 'Coverage by true class' }
    : undefined;
}

/** Classes within groups can run to dozens of lines. The Sets step draws them all. */
export function briefClassChart(summary: Summary, theme: ChartTheme): Chart | undefined {
  const groups = summary.groups.filter((group) => isWholeClass(group) || fallsShort(group.verdict));
  const chart = classChart({ ...summary, groups }, theme);
  return chart && { ...chart, note: `${chart.note} A class within a group is drawn here only if it falls short.` };
}
