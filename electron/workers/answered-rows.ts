import type { RowPage, RowQuery } from '#shared/results/rows';
import type { CsvStyle } from '#shared/session';
import type { Evaluation } from '../engine/methods/evaluate';
import { resultColumns } from '../engine/results/result-columns';
import { groupMembership } from '../engine/results/row-detail';
import type { Runtime } from '../engine/runtime';
import { createRowGrid } from '../engine/data/row-grid';
import type { Column } from '../engine/data/table';
import { rowsCsv } from '../io/csv/rows-csv';
import type { LoadedTable } from '../io/table/loaded-table';

/** A table's answered rows, for the grid and for export. */
export interface AnsweredRows {
  evaluation: Evaluation;
  page(query: RowQuery): RowPage;
  csv(style: CsvStyle, runtime: Runtime): AsyncIterable<Uint8Array>;
}

/** Every CSV has these, but an outlier has no use for them. */
const BLANK_FOR_OUTLIERS = ['cp_prediction', 'cp_u'];

/** The result columns are made when first asked for: most changes of a setting are only looked at in summary. */
export function answeredRows(loaded: LoadedTable, evaluation: Evaluation): AnsweredRows {
  const { table, listed } = evaluation.batch;
  let columns: Column[] | undefined;
  let grid: ReturnType<typeof createRowGrid> | undefined;
  const results = (): Column[] => (columns ??= resultColumns(evaluation));
  const isShown = ({ name }: Column): boolean =>
    evaluation.calibration.analysis.task !== 'outliers' || !BLANK_FOR_OUTLIERS.includes(name);
  return {
    evaluation,
    page: (query) =>
      (grid ??= createRowGrid(table, listed, results().filter(isShown), (label) =>
        groupMembership(evaluation, label),
      )).page(query),
    csv: (style, runtime) => rowsCsv(loaded, listed, results(), style, runtime),
  };
}
