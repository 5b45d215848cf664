import { refuse } from '#shared/problem';
import type { RowDetail } from '#shared/results/rows';
import { cellPairs, groupLabel } from '../data/grouping';
import type { Evaluation } from '../methods/evaluate';
import { countBelow } from '../stats/select';
import { taskOf } from '../tasks/tasks';

/** `row` is `cp_row`. */
export function rowDetailOf(evaluation: Evaluation, row: number): RowDetail {
  const { grouping, rows, cells } = evaluation.batch;
  const place = countBelow(rows, row - 1);
  if (rows[place] !== row - 1) refuse('no-answer', { row });
  return {
    row,
    group: groupLabel(cellPairs(grouping, cells[place])),
    ...taskOf(evaluation.analysis).rowDetail(evaluation, place),
  };
}

/** Whether a listed row belongs to the audited group with this label. */
export function groupMembership({ calibration, batch }: Evaluation, label: string): (listedPlace: number) => boolean {
  const { grouping, listed, rows, y } = batch;
  const { analysis, classes = [] } = calibration;
  const endings = classes.map((name) => `; ${groupLabel([[analysis.target ?? '', name]])}`);
  const classCode = endings.findIndex((ending) => `; ${label}`.endsWith(ending));
  const within = classCode < 0 ? label : label.slice(0, -endings[classCode].length);
  const matches = grouping.cells.map((_, cell) => {
    const pairs = cellPairs(grouping, cell);
    return ['', groupLabel(pairs), ...pairs.map((pair) => groupLabel([pair]))].includes(within);
  });
  const hasClass = (row: number): boolean => {
    const place = countBelow(rows, row);
    return rows[place] === row && y[place] === classCode;
  };
  return (place) => matches[grouping.cellOf[listed[place]]] && (classCode < 0 || hasClass(listed[place]));
}
