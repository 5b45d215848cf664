import type { CsvStyle } from '#shared/session';
import { viewOf } from '#shared/tasks/views';
import { MONITORING_FILE } from '#shared/wording/monitoring';
import type { Runtime } from '../engine/runtime';
import { recordsCsv } from '../io/csv/records-csv';
import type { Sheet } from '../io/workbook/sheet';
import type { OutputFile } from '../io/write-files';
import { COMPARISONS_FILE } from '../report/comparison-records';
import { groupRecords } from '../report/group-records';
import { withhold } from '../report/withhold';
import type { HeldResult } from './held-result';

/** A table that is exported: as a CSV file of this name, and as a sheet of the workbook. */
export interface ResultTable {
  file: string;
  csv(style: CsvStyle, runtime: Runtime): OutputFile['content'];
  sheet(): Omit<Sheet, 'name'>;
}

function smallTable(file: string, header: string[], records: (string | number | null)[][]): ResultTable {
  return {
    file,
    csv: (style) => recordsCsv(header, records, style),
    sheet: () => ({ header, rowCount: records.length, rows: (start, end) => records.slice(start, end) }),
  };
}

/** Every table of a result, in the order of the sheets. Figures by group come from the result as `minCell` leaves it. */
export function resultTables({ result, test, fresh }: HeldResult, minCell?: number): ResultTable[] {
  const shown = withhold(result, minCell);
  const groups = groupRecords(shown.summary);
  const taskFiles = Object.entries({
    ...viewOf(shown.summary).files,
    ...(shown.summary.comparisons && { 'comparisons.csv': COMPARISONS_FILE }),
  });
  return [
    ...(test ? [{ file: 'test-rows.csv', ...test }] : []),
    ...(fresh ? [{ file: 'new-rows.csv', ...fresh }] : []),
    smallTable('groups.csv', groups.header, groups.records),
    ...(shown.summary.monitoring
      ? [smallTable('monitoring.csv', MONITORING_FILE.header, MONITORING_FILE.records(shown))]
      : []),
    ...taskFiles.map(([file, table]) => smallTable(file, table.header, table.records(shown))),
  ];
}
