import type { ColDef, NumberFilterModel, TextFilterModel } from 'ag-grid-community';
import type { Analysis } from '#shared/analysis/schema';
import { formatCount, formatGroup, formatName, formatNumber, formatPValue, textWidth } from '#shared/format';
import type { Cell, RowPage, RowQuery } from '#shared/results/rows';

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
  ['cp_p_value', { heading: 'p-value', text: (value) => formatPValue(Number(value)) }],
  ['cp_score', { heading: 'Score', text: rounded }],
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
      width: 230,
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
  ['cp_group', { heading: 'Group', width: 190, text: (value) => formatGroup(String(value), 200) }],
  ['cp_note', { heading: 'Note', width: 150 }],
]);
const ORDER = [...RESULTS.keys()];

const NUMBER_FILTER = {
  filterOptions: ['greaterThanOrEqual', 'lessThanOrEqual', 'inRange', 'equals'],
  inRangeInclusive: true,
  maxNumConditions: 1,
};
const TEXT_FILTER = { filterOptions: ['contains'], maxNumConditions: 1 };

/** The row's number, its results with the outcome among them, then the rest of the file. */
function place(name: string, target: string | undefined): number {
  if (name === 'cp_row') return -1;
  if (name === target) return ORDER.indexOf('cp_reason') + 0.5;
  return RESULTS.has(name) ? ORDER.indexOf(name) : ORDER.length;
}

/** A column is known by its place, since its name could be anything. */
export function gridColumns(columns: RowPage['columns'], { target, u, groups }: Analysis): ColDef<Cell[]>[] {
  const idle = [
    u.kind === 'none' && 'cp_u',
    !groups.length && 'cp_group',
    !columns.some(({ name }) => name === target) && 'cp_covered',
  ];
  const ranking = columns.some(({ name }) => name === 'cp_p_value') ? 'cp_p_value' : 'cp_score';
  return columns
    .map((column, index) => ({ ...column, index }))
    .filter(({ name }) => !idle.includes(name))
    .sort((a, b) => place(a.name, target) - place(b.name, target))
    .map(({ name, type, index }): ColDef<Cell[]> => {
      const result = RESULTS.get(name);
      const heading = name === 'cp_row' ? 'Row' : (result?.heading ?? formatName(name, 40));
      const figures = type === 'number' && !result?.alarming;
      return {
        colId: String(index),
        headerName: heading,
        pinned: name === 'cp_row' ? 'left' : null,
        width: result?.width ?? Math.max(figures ? 92 : 112, 7 * textWidth(heading) + 52),
        type: figures ? 'rightAligned' : undefined,
        initialSort: name === ranking ? (name === 'cp_score' ? 'desc' : 'asc') : undefined,
        filter: result?.alarming ? false : type === 'number' ? 'agNumberColumnFilter' : 'agTextColumnFilter',
        filterParams: type === 'number' ? NUMBER_FILTER : TEXT_FILTER,
        valueGetter: ({ data }) => data?.[index],
        valueFormatter: ({ value }) =>
          value == null ? '' : name === 'cp_row' ? formatCount(value) : (result?.text ?? String)(value),
        cellClassRules: { alarming: ({ value }) => value != null && !!result?.alarming?.(value) },
      };
    });
}

export function rowFilter(
  column: string,
  model: NumberFilterModel | TextFilterModel,
): NonNullable<RowQuery['filters']>[number] {
  if (model.filterType === 'text') return { column, contains: model.filter ?? '' };
  const { type, filter, filterTo } = model as NumberFilterModel;
  const [from, to] = [filter ?? undefined, (type === 'inRange' ? filterTo : filter) ?? undefined];
  return {
    column,
    min: type === 'lessThanOrEqual' ? undefined : from,
    max: type === 'greaterThanOrEqual' ? undefined : to,
  };
}
