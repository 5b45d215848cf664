import { DAY } from '#shared/calendar';
import type { CellObject } from '@e965/xlsx';
import { dateLabel } from '../../../engine/data/columns';
import type { CellRemark, GridCell } from '../../table/grid';

export interface CellRules {
  date1904: boolean;
  percentAsFraction: boolean;
}

type Format = 'number' | 'date' | 'clock' | 'elapsed' | 'percent' | 'padded';

const HOUR_MS = 3_600_000;
/** 1 January 1970, and 1 January 10000, in the 1900 date system. */
const UNIX_EPOCH = 25_569;
const END_OF_TIME = 2_958_466;
const DAYS_TO_1904 = 1462;
/** In days. A larger value that is shown as a time of day is a date whose format leaves out the day. */
const LONGEST_DURATION = 10_000;

/** What a number format (ECMA-376 part 1, 18.8.31) makes of a number. */
function formatOf(code: string): Format {
  const unquoted = code.replace(/"[^"]*"|[\\_*]./g, '').split(';')[0];
  if (/\[(h+|m+|s+)\]/i.test(unquoted)) return 'elapsed';
  const symbols = unquoted.replace(/\[[^\]]*\]|general|am\/pm|a\/p|e[+-]/gi, '');
  if (/[dy]|mmm/i.test(symbols)) return 'date';
  if (/[hs]/i.test(symbols)) return 'clock';
  if (/m/i.test(symbols)) return 'date';
  if (symbols.includes('%')) return 'percent';
  return /^0[0 -]*0$/.test(symbols) ? 'padded' : 'number';
}

/** The library lacks the code of a built-in East Asian format at its first use, but does show the cell. */
function codeShownBy(shown = ''): string {
  if (/^\d+\/\d+\/\d+$/.test(shown)) return 'm/d/yy';
  return /^\d+:\d\d/.test(shown) ? 'h:mm' : 'General';
}

/** A time is stored as a fraction of a day, which lands a hair off the second. */
function milliseconds(days: number, code: string): number {
  const step = /s\.0/i.test(code) ? 1 : 1000;
  return Math.round((days * DAY) / step) * step;
}

/** By arithmetic alone, so that the machine's time zone plays no part. */
function dateText(serial: number, code: string, date1904: boolean): string {
  if (Math.abs(serial) >= END_OF_TIME) return '#NUM!';
  // The 1900 system has a day 0 and a 29 February 1900, which no calendar has.
  const isEarly = !date1904 && serial >= 0 && serial < 61;
  if (isEarly && (serial < 1 || serial >= 60)) return serial < 1 ? '1900-01-00' : '1900-02-29';
  return dateLabel(milliseconds(serial + (date1904 ? DAYS_TO_1904 : Number(isEarly)) - UNIX_EPOCH, code));
}

/** Reads cells as a person sees them, though with every stored digit. */
export function cellReader(rules: CellRules): (cell: CellObject) => [value: GridCell, remark?: CellRemark] {
  const formats = new Map<string, Format>();
  return ({ t: type, v: value, w: shown, z }) => {
    if (type === 'b') return [value ? 'TRUE' : 'FALSE'];
    if (type === 'e') return [shown ?? '#N/A'];
    if (type === 's') return [String(value).trim()];
    if (type !== 'n' || typeof value !== 'number') return [''];
    const code = typeof z === 'string' ? z : codeShownBy(shown);
    const format = formats.get(code) ?? formatOf(code);
    formats.set(code, format);
    if (format === 'elapsed' || (format === 'clock' && value < LONGEST_DURATION))
      return [milliseconds(value, code) / HOUR_MS, 'durations'];
    if (format === 'date' || format === 'clock') return [dateText(value, code, rules.date1904)];
    if (format === 'percent')
      return rules.percentAsFraction
        ? [value, 'stored-percentages']
        : [Number((100 * value).toPrecision(15)), 'shown-percentages'];
    const isCode = format === 'padded' && Number.isInteger(value) && value >= 0 && shown !== String(value);
    return [isCode && shown ? shown : value];
  };
}
