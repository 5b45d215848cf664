import type { ImportOptions } from '#shared/analysis/import';
import { countOf } from '#shared/format';
import type { TableInfo } from '#shared/table-info';

export const SEPARATORS = new Map([
  [',', 'Comma'],
  [';', 'Semicolon'],
  ['\t', 'Tab'],
  ['|', 'Vertical bar'],
]);

export const DECIMALS = new Map<'.' | ',', string>([
  ['.', 'Point'],
  [',', 'Comma'],
]);

export const DATE_ORDERS = new Map<'day-first' | 'month-first', string>([
  ['day-first', 'Day first'],
  ['month-first', 'Month first'],
]);

export const ENCODINGS = new Map([
  ['utf-8', 'UTF-8'],
  ['utf-16le', 'UTF-16'],
  ['windows-1252', 'Western (Windows-1252)'],
  ['macintosh', 'Western (Mac)'],
  ['windows-1250', 'Central European'],
  ['windows-1257', 'Baltic'],
  ['windows-1251', 'Cyrillic'],
  ['windows-1253', 'Greek'],
  ['windows-1254', 'Turkish'],
  ['windows-1255', 'Hebrew'],
  ['windows-1256', 'Arabic'],
  ['shift_jis', 'Japanese (Shift JIS)'],
  ['gb18030', 'Chinese, simplified'],
  ['big5', 'Chinese, traditional'],
  ['euc-kr', 'Korean'],
]);

/** The values given to words, with one word's set or, if undefined, taken away. */
export function withWordValue(
  options: ImportOptions | undefined,
  word: string,
  value: number | undefined,
): ImportOptions {
  const entries = Object.entries(options?.wordValues ?? {}).filter(([other]) => other !== word);
  if (value !== undefined) entries.push([word, value]);
  return { ...options, wordValues: entries.length > 0 ? Object.fromEntries(entries) : undefined };
}

/** The table's size and every guess made in reading it, in one line. */
export function describeReading({ rows, columns, dialect }: TableInfo): string {
  const { format, delimiter, sheet, decimal, headerRow } = dialect;
  const size = `${countOf(rows, 'row')} × ${countOf(columns.length, 'column')}`;
  if (format === 'parquet') return `${size} · Parquet`;
  return [
    size,
    delimiter && `${SEPARATORS.get(delimiter)?.toLowerCase() ?? delimiter}-separated`,
    sheet && `sheet ${sheet}`,
    `decimal ${DECIMALS.get(decimal)!.toLowerCase()}`,
    `names on line ${headerRow}`,
  ]
    .filter(Boolean)
    .join(' · ');
}
