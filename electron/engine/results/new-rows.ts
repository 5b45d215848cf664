import type { NewRowFigures } from '#shared/results/summary';
import { sizesOf } from '../audit/judgement';
import { meanAt, sumAt } from '../stats/summaries';
import { countByCell, groupLabel, levelsWithCells, totalOver } from '../data/grouping';
import { rowsWhere } from '../stats/rows';
import type { Evaluation } from '../methods/evaluate';
import { farColumns } from '../diagnostics/far-outside';
import { notesOf } from './notes';

/** What can be said of a new table's answers without its outcomes. */
export function newRowFigures(evaluation: Evaluation): NewRowFigures {
  const { grouping, listed, rows } = evaluation.batch;
  const { answers, judgement } = evaluation.evidence;
  const bounded = rowsWhere(rows.length, (place) => !judgement.unbounded[place]);
  const unanswered = listed.length - rows.length;
  const far = farColumns(evaluation);
  const farRows = rowsWhere(far.length > 0 ? rows.length : 0, (place) => far.some(({ isFar }) => isFar(place))).length;
  const inCell = countByCell(grouping, listed);
  const flagged =
    answers.task === 'outliers' &&
    countByCell(
      grouping,
      rows.filter((_, place) => answers.flagged[place]),
    );
  return {
    rows: listed.length,
    unanswered,
    unbounded: rows.length - bounded.length,
    noted: notesOf(evaluation).codes.reduce((count, code) => count + Number(code >= 0), unanswered),
    withOutcome: evaluation.batch.withOutcome,
    ...(farRows > 0 && { farOutside: { rows: farRows, columns: far.map(({ name }) => name) } }),
    ...(answers.task === 'regression' && { meanWidth: meanAt(sizesOf(answers), bounded) }),
    ...(answers.task === 'classification' && { meanSetSize: meanAt(sizesOf(answers), bounded) }),
    ...(answers.task === 'outliers' && { flagged: sumAt(answers.flagged, bounded) }),
    groups: levelsWithCells(grouping).map(({ pair, cells }) => ({
      label: groupLabel([pair]),
      rows: totalOver(cells, inCell),
      ...(flagged && { flagged: totalOver(cells, flagged) }),
    })),
  };
}
