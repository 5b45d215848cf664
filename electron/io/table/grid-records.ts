import Papa from 'papaparse';
import { sharedInts } from '../../engine/stats/shared-arrays';
import type { DecimalMark } from './cells/number';
import type { Grid } from './grid';
import type { SourceColumn } from './loaded-table';
import type { Records } from './records';
import { sharedUtf8 } from './utf8';

/** A grid as the text that a CSV export copies from. Nothing is read from it. */
export function gridRecords({ rows, lines }: Grid, columns: SourceColumn[], decimal: DecimalMark): Records {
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
