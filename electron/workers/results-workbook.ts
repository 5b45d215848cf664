import { parse } from 'node:path';
import { countOf, formatCount } from '#shared/format';
import type { Runtime } from '../engine/runtime';
import { EXCEL } from '../io/workbook/sheet';
import type { ResultTable } from './result-tables';

export const WORKBOOK = 'results.xlsx';

/** A sheet for each table. What did not fit is added to `cautions` as the file is written. */
export async function* resultsWorkbook(
  tables: ResultTable[],
  cautions: string[],
  runtime: Runtime,
): AsyncIterable<Uint8Array> {
  const { workbookBytes } = await import('../io/workbook/write-workbook');
  const sheets = tables.map((table) => ({ name: parse(table.file).name, ...table.sheet() }));
  let cut = 0;
  yield* workbookBytes(sheets, () => cut++, runtime);
  for (const { name, rowCount } of sheets.filter((sheet) => sheet.rowCount > EXCEL.rows)) {
    cautions.push(
      `A sheet holds ${countOf(EXCEL.rows, 'row')}, so in ${WORKBOOK} the ${formatCount(rowCount)} of "${name}" are spread over ${Math.ceil(rowCount / EXCEL.rows)} sheets.`,
    );
  }
  if (cut > 0) {
    cautions.push(
      `In ${WORKBOOK}, the text of ${countOf(cut, 'cell')} is cut to the ${formatCount(EXCEL.cellCharacters)} characters that Excel allows. CSV keeps it whole.`,
    );
  }
}
