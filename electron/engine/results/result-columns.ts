import { groupLabel } from '#shared/wording/cohort';
import type { Batch } from '../audit/batch';
import { cellPairs } from '../data/grouping';
import type { CategoryColumn } from '../data/table';
import type { Evaluation } from '../methods/evaluate';
import { gatherInts } from '../stats/rows';
import { sharedFloats, sharedInts } from '../stats/shared-arrays';
import type { ResultColumn } from '../tasks/row-results';
import { taskOf } from '../tasks/tasks';
import { notesOf } from './notes';

/** A column of the answered rows, with a blank for each row of the table that could not be answered. */
function overListedRows(column: ResultColumn, { rows, listed }: Batch): ResultColumn {
  if (rows.length === listed.length) return column;
  if (column.type === 'category') {
    const codes = sharedInts(listed.length).fill(-1);
    rows.forEach((row, place) => (codes[row] = column.codes[place]));
    return { ...column, codes };
  }
  const values = sharedFloats(listed.length).fill(NaN);
  rows.forEach((row, place) => (values[row] = column.values[place]));
  return { ...column, values };
}

function noteColumn(evaluation: Evaluation): ResultColumn {
  const { batch } = evaluation;
  const notes = overListedRows({ name: 'cp_note', type: 'category', ...notesOf(evaluation) }, batch) as CategoryColumn;
  if (batch.rows.length === batch.listed.length) return notes;
  const { reasons, reasonOf } = batch.screening;
  reasonOf.forEach((reason, row) => reason >= 0 && (notes.codes[row] = notes.levels.length + reason));
  return { ...notes, levels: [...notes.levels, ...reasons] };
}

/** The `cp_…` columns, aligned with the batch's listed rows. */
export function resultColumns(evaluation: Evaluation): ResultColumn[] {
  const { batch } = evaluation;
  const { grouping } = batch;
  const levels = grouping.cells.map((_, cell) => groupLabel(cellPairs(grouping, cell)));
  const codes = gatherInts(grouping.cellOf, batch.listed);
  return [
    { name: 'cp_group', type: 'category', levels, codes: grouping.columns.length > 0 ? codes : codes.fill(-1) },
    ...taskOf(evaluation.analysis)
      .rowColumns(evaluation)
      .map((column) => overListedRows(column, batch)),
    noteColumn(evaluation),
  ];
}
