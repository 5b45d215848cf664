import type { ColDef } from 'ag-grid-community';
import type { Analysis } from '#shared/analysis/schema';
import { formatCount, formatGroup, formatNumber, formatPValue, textWidth } from '#shared/format';
import type { Cell, RowPage } from '#shared/results/rows';
import { nameShortener } from '#shared/short-names';
import type { DecimalMark } from '#shared/typed-number';
import { columnFilter } from './grid-filters';

interface ResultColumn {
  heading: string;
  width?: number;
  text?(value: Cell): string;
  alarming?(value: Cell): boolean;
}

const rounded = (value: Cell): string => (typeof value === 'number' ? formatNumber(value, 4) : String(value));

/** In the order of the grid. */
const RESULTS = new Map<string, ResultColumn>([
  [
    'cp_flagged',
    {
      heading: 'Flagged',
      text: (value) => (Number(value) ? '✕ Flagged' : 'No'),
      alarming: (value) => Number(value) === 1,
    },
  ],
  ['cp_decision', { heading: 'Decision' }],
  ['cp_event', { heading: 'Event', text: (value) => (Number(value) ? 'Yes' : 'No'), alarming: () => false }],
  ['cp_p_value', { heading: 'p-value', text: (value) => formatPValue(Number(value)) }],
  ['cp_score', { heading: 'Score', text: rounded }],
  ['cp_risk', { heading: 'Recalibrated risk', text: rounded }],
  ['cp_cutoff', { heading: 'Cut-off', text: rounded }],
  ['cp_cutoff_rule_in', { heading: 'Rule-in cut-off', text: rounded }],
  [
    'cp_covered',
    {
      heading: 'Covered',
      text: (value) => (Number(value) ? 'Yes' : '✕ Missed'),
      alarming: (value) => Number(value) === 0,
    },
  ],
  ['cp_reason', { heading: 'Why', width: 400 }],
  [
    'cp_set',
    {
      heading: 'Set',
      text: (value) =>
        `{${String(value)
          .split(/(?<!\\)\|/)
          .join(', ')
          .replaceAll('\\|', '|')}}`,
    },
  ],
  ['cp_set_size', { heading: 'Set size' }],
  ['cp_lower', { heading: 'Lower', text: rounded }],
  ['cp_prediction', { heading: 'Prediction', text: rounded }],
  ['cp_upper', { heading: 'Upper', text: rounded }],
  ['cp_u', { heading: 'u', text: rounded }],
  ['cp_group', { heading: 'Group', text: (value) => formatGroup(String(value), Infinity) }],
  ['cp_note', { heading: 'Note', width: 150 }],
]);
const ORDER = [...RESULTS.keys()];

/** In letters. A longer name is shortened, and shown whole when pointed at. */
const WIDEST_NAME = 40;

const pixelsFor = (text: string): number => 7 * textWidth(text);

/** The row's number, its results with the outcome among them, then the rest of the file. */
function place(name: string, target: string | undefined): number {
  if (name === 'cp_row') return -1;
  if (name === target) return ORDER.indexOf('cp_reason') + 0.5;
  return RESULTS.has(name) ? ORDER.indexOf(name) : ORDER.length;
}

/** A column is known by its place, since its name could be anything. */
export function gridColumns(
  columns: RowPage['columns'],
  { target, u, groups }: Analysis,
  mark: DecimalMark,
): ColDef<Cell[]>[] {
  const idle = [
    u.kind === 'none' && 'cp_u',
    !groups.length && 'cp_group',
    !columns.some(({ name }) => name === target) && 'cp_covered',
  ];
  const ranking = columns.some(({ name }) => name === 'cp_p_value') ? 'cp_p_value' : 'cp_score';
  const shortHeading = nameShortener(
    columns.map(({ name }) => name),
    WIDEST_NAME,
  );
  return columns
    .map((column, index) => ({ ...column, index }))
    .filter(({ name }) => !idle.includes(name))
    .sort((a, b) => place(a.name, target) - place(b.name, target))
    .map((column): ColDef<Cell[]> => {
      const { name, type, index, labels = [] } = column;
      const result = RESULTS.get(name);
      const heading = name === 'cp_row' ? 'Row' : (result?.heading ?? shortHeading(name));
      const whole = result?.text ?? String;
      const shorten = nameShortener(
        labels.map((label) => whole(label)),
        WIDEST_NAME,
      );
      // A column of fixed width holds sentences, which are read from their start.
      const shown = (value: Cell): string =>
        type === 'number' || result?.width ? whole(value) : shorten(whole(value));
      const widest = Math.max(0, ...labels.map((label) => pixelsFor(shown(label))));
      const figures = type === 'number' && !result?.alarming;
      return {
        colId: String(index),
        headerName: heading,
        headerTooltip: name,
        pinned: name === 'cp_row' ? 'left' : null,
        width: result?.width ?? Math.max(figures ? 92 : 112, pixelsFor(heading) + 52, 1.1 * widest + 20),
        type: figures ? 'rightAligned' : undefined,
        initialSort: name === ranking ? (name === 'cp_score' ? 'desc' : 'asc') : undefined,
        ...(!result?.alarming && columnFilter(column, mark)),
        valueGetter: ({ data }) => data?.[index],
        valueFormatter: ({ value }) => (value == null ? '' : name === 'cp_row' ? formatCount(value) : shown(value)),
        tooltipValueGetter: ({ value }) => (type === 'number' || value == null ? undefined : whole(value)),
        cellClassRules: { alarming: ({ value }) => value != null && !!result?.alarming?.(value) },
      };
    });
}
