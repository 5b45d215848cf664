import type { Analysis } from '#shared/analysis/schema';
import { countOf, formatCount, formatGroup, formatName, formatNumber, formatValue, NO_FIGURE } from '#shared/format';
import type { Cell, RowPage } from '#shared/results/rows';
import { VIEWS } from '#shared/tasks/views';
import { termsFor } from '#shared/wording/terms';
import { type Column, paragraph, part, table } from './elements';
import type { Content } from './markup';

type Format = (cell: Cell) => string;

const exact: Format = (cell) => (typeof cell === 'number' ? formatValue(cell) : formatName(cell ?? NO_FIGURE, 240));
const rounded: Format = (cell) => (typeof cell === 'number' ? formatNumber(cell, 4) : exact(cell));

/** The results that are listed. The file's other columns would not fit the page; `cp_row` leads to them. */
const RESULTS: [name: string, heading: string, format: Format][] = [
  ['cp_prediction', 'Prediction', rounded],
  ['cp_lower', 'Lower', rounded],
  ['cp_upper', 'Upper', rounded],
  ['cp_set', 'Set', (cell) => (cell ? exact(cell) : '(empty)')],
  ['cp_score', 'Score', rounded],
  ['cp_risk', 'Recalibrated risk', rounded],
  ['cp_cutoff', 'Cut-off', rounded],
  ['cp_p_value', 'p', (cell) => (typeof cell === 'number' ? formatNumber(cell, 2) : NO_FIGURE)],
  ['cp_reason', 'Most unusual values', exact],
];

/** The missed or flagged rows, for a report that was asked to hold them. */
export function rowList({ columns, rows, total }: RowPage, analysis: Analysis): Content {
  const { task, target = '' } = analysis;
  if (!termsFor(analysis).hasRate) return undefined;
  const wanted: typeof RESULTS = [
    ['cp_row', 'Row', String],
    ['cp_group', 'Group', (cell) => formatGroup(String(cell ?? NO_FIGURE))],
    [target, formatName(target, 24), exact],
    ...RESULTS,
  ];
  const listed = wanted.flatMap(([name, heading, format]): Column<Cell[]>[] => {
    const index = columns.findIndex((column) => column.name === name);
    if (index < 0 || rows.every((row) => row[index] === null)) return [];
    return [{ heading, numeric: columns[index].type === 'number', cell: (row) => format(row[index]) }];
  });
  const { kind } = VIEWS[task].notableRows;
  const extent =
    rows.length < total
      ? `${formatCount(rows.length)} of the ${countOf(total, `${kind} row`)} are listed.`
      : `${countOf(total, `${kind} row`)}.`;
  return part(
    `The ${kind} rows`,
    paragraph(`${extent} These are single records, as confidential as the data itself.`),
    rows.length > 0 && table(listed, rows),
  );
}
