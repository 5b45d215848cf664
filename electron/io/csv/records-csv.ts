import type { CsvStyle } from '#shared/session';
import { BOM, LINE_END, numberCell, STYLES, textCell } from './csv-cell';

/** A small table as CSV, byte order mark included. Null is blank. */
export function recordsCsv(header: string[], records: (string | number | null)[][], style: CsvStyle): string {
  const cell = (value: string | number | null): string =>
    typeof value === 'number' ? numberCell(value, style) : textCell(value ?? '', style);
  return BOM + [header, ...records].map((cells) => cells.map(cell).join(STYLES[style].delimiter) + LINE_END).join('');
}
