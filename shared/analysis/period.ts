import type { Condition } from './schema';

const TIME_NAME = /(^|[^a-z])(year|yr|fy|quarter|qtr|month|week|period|wave|date)($|[^a-z])/;
const BIRTH_NAME = /birth|born|(^|[^a-z])[dy]ob($|[^a-z])/;
const ISO_DATE = /^\d{4}-\d\d-\d\d/;
const STARTS_WITH_YEAR = /^(19|20)\d\d/;

/**
 * Whether a condition only says up to when rows were taken: it ends at a date, or at a year or month of a column named
 * so. A date of birth says who the rows are, not when they came.
 */
export function choosesPeriod({ column, max, in: listed }: Condition): boolean {
  const ends = (listed ?? (max === undefined ? [] : [max])).map(String);
  const name = column.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  const isTime = (end: string): boolean => ISO_DATE.test(end) || (TIME_NAME.test(name) && STARTS_WITH_YEAR.test(end));
  return ends.length > 0 && ends.every(isTime) && !BIRTH_NAME.test(name);
}
