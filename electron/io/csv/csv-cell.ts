import type { CsvStyle } from '#shared/session';

export const BOM = '\ufeff';
export const LINE_END = '\n';

const COMMA = { delimiter: ',', decimal: '.' } as const;
const SEMICOLON = { delimiter: ';', decimal: ',' } as const;

export const STYLES = {
  comma: { ...COMMA, forExcel: false },
  semicolon: { ...SEMICOLON, forExcel: false },
  'excel-comma': { ...COMMA, forExcel: true },
  'excel-semicolon': { ...SEMICOLON, forExcel: true },
} as const satisfies Record<CsvStyle, unknown>;

const NUMBER = /^[+-](\d+([.,]\d*)?(e[+-]?\d+)?|[.,]\d+|inf)$/i;

/** Whether a spreadsheet would run the text. `-1.5` is only a number. */
export function looksLikeFormula(text: string): boolean {
  return /^[=+\-@\t\r]/.test(text) && !NUMBER.test(text);
}

/** Excel reads `-Inf` and `+Inf` as formulas, and shows `#NAME?`. */
const SIGNED_INFINITY = /^[+-]inf$/i;

export function textCell(text: string, style: CsvStyle): string {
  const wouldRun = looksLikeFormula(text) || (STYLES[style].forExcel && SIGNED_INFINITY.test(text));
  const safe = wouldRun ? `'${text}` : text;
  const needsQuotes = safe.includes(STYLES[style].delimiter) || /["\r\n]|^\s|\s$/.test(safe);
  return needsQuotes ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** The shortest text that reads back as the same number. */
export function numberCell(value: number, style: CsvStyle): string {
  if (Number.isFinite(value)) return String(value).replace('.', STYLES[style].decimal);
  if (Number.isNaN(value)) return '';
  // A true minus sign, unlike a hyphen, starts no formula.
  const [below, above] = STYLES[style].forExcel ? ['−∞', '∞'] : ['-Inf', 'Inf'];
  return value > 0 ? above : below;
}
