import { refuse } from '#shared/problem';
import type { GroupPair } from '#shared/results/group-key';
import type { RowDetail } from '#shared/results/rows';
import { groupLabel } from '#shared/wording/cohort';
import { cellPairs } from '../data/grouping';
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

/** Whether a listed row has every one of these levels. A pair that names no group column names a class. */
export function groupMembership(
  { calibration, batch }: Evaluation,
  pairs: GroupPair[],
): (listedPlace: number) => boolean {
  const { grouping, listed, rows, y } = batch;
  const tests = pairs.map(([name, level]): ((row: number) => boolean) => {
    const column = grouping.columns.findIndex((each) => each.name === name);
    if (column >= 0) {
      const code = grouping.columns[column].levels.indexOf(level);
      return (row) => grouping.cells[grouping.cellOf[row]][column] === code;
    }
    const classCode = calibration.classes?.indexOf(level);
    return (row) => {
      const place = countBelow(rows, row);
      return rows[place] === row && y[place] === classCode;
    };
  });
  return (place) => tests.every((passes) => passes(listed[place]));
}
