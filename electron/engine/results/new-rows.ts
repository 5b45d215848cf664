import type { NewRowFigures } from '#shared/results/summary';
import { farColumns } from '../diagnostics/far-outside';
import type { Evaluation } from '../methods/evaluate';
import { rowsWhere } from '../stats/rows';
import { rowsByLevel } from '../tasks/row-results';
import { taskOf } from '../tasks/tasks';
import { notesOf } from './notes';

/** What can be said of a new table's answers without its outcomes. */
export function newRowFigures(evaluation: Evaluation): NewRowFigures {
  const { analysis, batch, judgement } = evaluation;
  const { listed, rows, withOutcome } = batch;
  const bounded = rowsWhere(rows.length, (place) => !judgement.unbounded[place]);
  const unanswered = listed.length - rows.length;
  const far = farColumns(evaluation);
  const farRows = rowsWhere(far.length > 0 ? rows.length : 0, (place) => far.some(({ isFar }) => isFar(place))).length;
  return {
    rows: listed.length,
    unanswered,
    unbounded: rows.length - bounded.length,
    noted: notesOf(evaluation).codes.reduce((count, code) => count + Number(code >= 0), unanswered),
    withOutcome,
    ...(farRows > 0 && { farOutside: { rows: farRows, columns: far.map(({ name }) => name) } }),
    groups: rowsByLevel(batch),
    ...taskOf(analysis).newRowFigures(evaluation, bounded),
  };
}
