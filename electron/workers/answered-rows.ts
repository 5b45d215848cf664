import type { RowPage, RowQuery } from '#shared/results/rows';
import type { CsvStyle } from '#shared/session';
import { createRowGrid } from '../engine/data/row-grid';
import type { Evaluation } from '../engine/methods/evaluate';
import { resultColumns } from '../engine/results/result-columns';
import { groupMembership } from '../engine/results/row-detail';
import type { Runtime } from '../engine/runtime';
import type { ResultColumn } from '../engine/tasks/row-results';
import { rowsCsv } from '../io/csv/rows-csv';
import type { LoadedTable } from '../io/table/loaded-table';
import { rowsSheet } from '../io/workbook/rows-sheet';
import type { Sheet } from '../io/workbook/sheet';

/** A table's answered rows, for the grid and for export. */
export interface AnsweredRows {
  evaluation: Evaluation;
  page(query: RowQuery): RowPage;
  csv(style: CsvStyle, runtime: Runtime): AsyncIterable<Uint8Array>;
  sheet(): Omit<Sheet, 'name'>;
}

/** The result columns are made when first asked for: most changes of a setting are only looked at in summary. */
export function answeredRows(loaded: LoadedTable, evaluation: Evaluation): AnsweredRows {
  const { table, listed } = evaluation.batch;
  let columns: ResultColumn[] | undefined;
  let grid: ReturnType<typeof createRowGrid> | undefined;
  const results = (): ResultColumn[] => (columns ??= resultColumns(evaluation));
  return {
    evaluation,
    page: (query) =>
      (grid ??= createRowGrid(
        table,
        listed,
        results().filter(({ isBlank }) => !isBlank),
        (pairs) => groupMembership(evaluation, pairs),
      )).page(query),
    csv: (style, runtime) => rowsCsv(loaded, listed, results(), style, runtime),
    sheet: () => rowsSheet(loaded, listed, results()),
  };
}
