import type { CsvStyle } from '#shared/session';

export const BOM = '\ufeff';
export const LINE_END = '\n';

export const STYLES = {
  comma: { delimiter: ',', decimal: '.' },
  semicolon: { delimiter: ';', decimal: ',' },
} as const satisfies Record<CsvStyle, unknown>;

const NUMBER = /^[+-](\d+([.,]\d*)?(e[+-]?\d+)?|[.,]\d+|inf)$/i;

/** Whether a spreadsheet would run the text. `-1.5` is only a number. */
export function looksLikeFormula(text: string): boolean {
  return /^[=+\-@\t\r]/.test(text) && !NUMBER.test(text);
}

export function textCell(text: string, style: CsvStyle): string {
  const safe = looksLikeFormula(text) ? `'${text}` : text;
  const needsQuotes = safe.includes(STYLES[style].delimiter) || /["\r\n]|^\s|\s$/.test(safe);
  return needsQuotes ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** The shortest text that reads back as the same number. */
export function numberCell(value: number, style: CsvStyle): string {
  if (Number.isFinite(value)) return String(value).replace('.', STYLES[style].decimal);
  return Number.isNaN(value) ? '' : value > 0 ? 'Inf' : '-Inf';
}
