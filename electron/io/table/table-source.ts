import Papa from 'papaparse';
import type { Dialect } from '#shared/table-info';
import { sharedInts } from '../../engine/stats/shared-arrays';
import type { DecimalMark } from './cells/number';
import type { Grid } from './grid';
import type { SourceColumn, TableSource } from './loaded-table';
import type { Records } from './records';
import { isGrid, type TableRows } from './table-rows';
import { sharedUtf8 } from './utf8';

/** A grid as the text that a CSV export copies from. Nothing is read from it. */
function gridRecords({ rows, lines }: Grid, columns: SourceColumn[], decimal: DecimalMark): Records {
  const numberFields = new Set(columns.filter(({ holdsNumbers }) => holdsNumbers).map(({ field }) => field));
  const texts = rows.map((cells) => {
    const written = cells.map((cell, field) =>
      typeof cell === 'number' && numberFields.has(field) ? String(cell).replace('.', decimal) : cell,
    );
    return `${Papa.unparse([written])}\n`;
  });
  const starts = sharedInts(rows.length + 1);
  texts.forEach((text, row) => (starts[row + 1] = starts[row] + Buffer.byteLength(text)));
  const segments = [{ start: 0, end: starts[rows.length], stored: sharedUtf8(texts) }];
  return { segments, delimiter: ',', starts, lines };
}

/** What an export copies the input columns from, for any rows. A grid becomes text only if it is exported. */
export function tableSource(
  rows: TableRows,
  columns: SourceColumn[],
  verbatim: boolean,
  decimal: Dialect['decimal'],
): TableSource {
  let records: Records | undefined;
  return {
    get records(): Records {
      return (records ??= isGrid(rows) ? gridRecords(rows, columns, decimal) : rows);
    },
    columns,
    verbatim,
  };
}
