export const PERIODS = ['week', 'month', 'quarter', 'year'] as const;

export type Period = (typeof PERIODS)[number];

/** In milliseconds. */
export const DAY = 86_400_000;

/** 1 January 1970 was a Thursday, the day that says which year an ISO week belongs to. Weeks start on Monday. */
const DAYS_FROM_MONDAY = 3;

const MONTHS_IN = { month: 1, quarter: 3, year: 12 };

const padded = (value: number, digits: number): string => String(value).padStart(digits, '0');

/** The period that holds a time (milliseconds since 1970, UTC), as a whole number. The next period is one more. */
export function periodNumber(time: number, period: Period): number {
  if (period === 'week') return Math.floor((Math.floor(time / DAY) + DAYS_FROM_MONDAY) / 7);
  const date = new Date(time);
  return Math.floor((12 * date.getUTCFullYear() + date.getUTCMonth()) / MONTHS_IN[period]);
}

/** A period's number as `2024-W05`, `2024-02`, `2024-Q1` or `2024`. Labels sort in order of time. */
export function periodLabel(number: number, period: Period): string {
  if (period === 'week') {
    const thursday = new Date(7 * number * DAY);
    const newYear = new Date(thursday).setUTCMonth(0, 1);
    const week = Math.floor((thursday.getTime() - newYear) / (7 * DAY)) + 1;
    return `${padded(thursday.getUTCFullYear(), 4)}-W${padded(week, 2)}`;
  }
  const inYear = 12 / MONTHS_IN[period];
  const [year, nth] = [padded(Math.floor(number / inYear), 4), (number % inYear) + 1];
  return { month: `${year}-${padded(nth, 2)}`, quarter: `${year}-Q${nth}`, year }[period];
}
