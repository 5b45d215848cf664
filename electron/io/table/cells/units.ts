/** Patterns for what may stand beside a number without changing it. */

export const CURRENCY = String.raw`(?:[A-Z]{1,2}(?=\$))?\p{Sc}|USD|EUR|GBP|CHF`;

const AMOUNT = String.raw`[kmµμunp]?(?:g|mol)|m?I?U|mEq|[kcmµμ]?m[²³23]?|[dmµμ]?[lL]|cells|min|h|s|day`;
const NAMED = String.raw`mmHg|kPa|bpm|lbs?|oz|ft|kcal|kJ|kWh?|°[CF]?|ms|sec|hrs?|yrs?|(?:hour|day|week|month|year)s?`;

export const UNIT = String.raw`%|${NAMED}|(?:${AMOUNT})(?:/(?:${AMOUNT})){0,2}`;

const ALONE = new RegExp(String.raw`^(?:${UNIT}|${CURRENCY}|[([].+[)\]]|(?:${AMOUNT})/\w.*)$`, 'u');

/** As in a row of units below the header: `mmol/L`, `mg/100g`, or anything in brackets. */
export function isUnit(cell: string): boolean {
  return ALONE.test(cell);
}
