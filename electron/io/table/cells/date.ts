export type DateOrder = 'day-first' | 'month-first';

/** A cell that is a date under one order of day and month at least. */
export interface DateCell {
  /** Milliseconds since 1970, UTC; NaN under an order that gives no date. */
  time: Record<DateOrder, number>;
  shortYear: boolean;
}

/** English, French, German, Spanish, Italian, Portuguese and Dutch, without accents. */
const MONTHS = [
  'january janvier januar enero gennaio janeiro januari',
  'february fevrier februar febrero febbraio fevereiro februari',
  'march mars marz marzo marco maart mrz mrt',
  'april avril abril aprile',
  'may mai mayo maggio maio mei',
  'june juin juni junio giugno junho',
  'july juillet juli julio luglio julho',
  'august aout agosto augustus',
  'september septembre septiembre settembre setembro',
  'october octobre oktober octubre ottobre outubro',
  'november novembre noviembre novembro',
  'december decembre dezember diciembre dicembre dezembro',
].map((names) => names.split(' '));

/** The commonest form, which is spared the search through the others. */
const ISO = /^(\d{4})-(\d\d)-(\d\d)(?:[T ]([01]\d|2[0-3]):([0-5]\d):([0-5]\d)Z?)?$/;
const TIME =
  /(?:T|,? +|:)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:([ap])\.?m\.?)? ?(?:Z|UTC|GMT)? ?(?:([+-])(\d\d):?(\d\d)?)?$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +/i;
const YEAR_FIRST = /^(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?$/;
const YEAR_LAST = /^(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)$/;
const DAY_NAME_YEAR =
  /^(\d{1,2})(?:st|nd|rd|th|er|\.)?(?: de | of |[-/ ])?(\p{L}{3,10})\.?,?(?: de |[-/ ])?(\d{4}|\d\d)$/u;
const NAME_DAY_YEAR = /^(\p{L}{3,10})\.?[-/ ](\d{1,2})(?:st|nd|rd|th)?(?:, ?|[-/ ])(\d{4}|\d\d)$/u;
const YEAR_NAME_DAY = /^(\d{4})[-/ ](\p{L}{3,10})\.?[-/ ](\d{1,2})$/u;

/** From 1; NaN unless the word begins the name of exactly one month. */
function monthNamed(word: string): number {
  const start = word.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
  const months = MONTHS.filter((names) => names.some((name) => name.startsWith(start)));
  return months.length === 1 ? MONTHS.indexOf(months[0]) + 1 : NaN;
}

/** Two-digit years run from 1930 to 2029, as in Excel. */
function midnight(yearText: string, month: number, day: number): number {
  const year = Number(yearText) + (yearText.length > 2 ? 0 : Number(yearText) < 30 ? 2000 : 1900);
  const time = Date.UTC(year, month - 1, day);
  return year >= 1000 && month >= 1 && month <= 12 && day >= 1 && time < Date.UTC(year, month, 1) ? time : NaN;
}

function sinceMidnight([
  ,
  hours,
  minutes,
  seconds = '0',
  fraction = '0',
  half,
  sign,
  zoneHours,
  zoneMinutes = '0',
]: string[]): number {
  if (Number(hours) > (half ? 12 : 24) || Number(minutes) > 59 || Number(seconds) > 60) return NaN;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  const zone = sign ? Number(`${sign}1`) * (Number(zoneHours) * 60 + Number(zoneMinutes)) : 0;
  return (
    ((hour * 60 + Number(minutes) - zone) * 60 + Number(seconds)) * 1000 + Math.round(Number(`0.${fraction}`) * 1000)
  );
}

/** The year as written, then midnight when read day first and month first. */
function readDay(text: string): [year: string, dayFirst: number, monthFirst: number] | undefined {
  const certain = (year: string, month: number, day: string): [string, number, number] => {
    const time = midnight(year, month, Number(day));
    return [year, time, time];
  };
  let match;
  if ((match = YEAR_FIRST.exec(text))) return certain(match[1], Number(match[2]), match[3]);
  if ((match = DAY_NAME_YEAR.exec(text))) return certain(match[3], monthNamed(match[2]), match[1]);
  if ((match = NAME_DAY_YEAR.exec(text))) return certain(match[3], monthNamed(match[1]), match[2]);
  if ((match = YEAR_NAME_DAY.exec(text))) return certain(match[1], monthNamed(match[2]), match[3]);
  if (!(match = YEAR_LAST.exec(text))) return undefined;
  const [, first, separator, second, year] = match;
  // `1.2.10` is a version or a section.
  if (separator === '.' && year.length === 2 && text.length < 8) return undefined;
  return [year, midnight(year, Number(second), Number(first)), midnight(year, Number(first), Number(second))];
}

/** Reads a trimmed cell as a date, with or without a time. A time with no zone is taken as UTC. */
export function readDate(cell: string): DateCell | undefined {
  if (cell.length < 6 || cell.length > 60) return undefined;
  const iso = ISO.exec(cell);
  if (iso) {
    const time = midnight(iso[1], +iso[2], +iso[3]) + (iso[4] ? ((+iso[4] * 60 + +iso[5]) * 60 + +iso[6]) * 1000 : 0);
    return Number.isNaN(time) ? undefined : { time: { 'day-first': time, 'month-first': time }, shortYear: false };
  }
  if (!/^[\dA-Za-z].*\d/.test(cell)) return undefined;
  const text = cell.replace(/[\u00a0\u202f]/g, ' ').replace(WEEKDAY, '');
  const clock = TIME.exec(text);
  const day = readDay(clock ? text.slice(0, clock.index) : text);
  if (!day) return undefined;
  const offset = clock ? sinceMidnight(clock) : 0;
  const time = { 'day-first': day[1] + offset, 'month-first': day[2] + offset };
  const isDate = !Number.isNaN(time['day-first']) || !Number.isNaN(time['month-first']);
  return isDate ? { time, shortYear: day[0].length === 2 } : undefined;
}
