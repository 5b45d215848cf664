import type { Range } from '#shared/results/figures';
import { thinned } from './random';
import { gatherPresent, type Rows } from './rows';
import { quantilesInPlace } from './select';

/** The values of a numeric column beyond which one is far outside anything seen. */
export interface Fences {
  name: string;
  low: number;
  high: number;
  /** Its 5th and 95th percentiles. Absent in a calibration from an earlier release. */
  usual?: Range;
}

interface Span {
  least: number;
  middle: number;
  most: number;
}

/** The most of the rows seen that may be far outside the others. */
const FALSE_NOTES = 0.005;
/** Quantiles stop short of the extremes, so fences that are drawn from them stand further out. */
const QUANTILE_STRETCH = 3;
const LEAST_QUANTILES = 10;
const MOST_ROWS_FOR_MEDIAN = 2000;

/** The length of a tail, from the middle to the extreme; a short tail counts as a quarter of the range. */
function tailOf({ least, middle, most }: Span, extreme: number): number {
  return Math.max(Math.abs(extreme - middle), (most - least) / 4);
}

/** Whether a column stays well above 0, as a concentration does. In one that comes close, a 0 is nothing strange. */
function keepsOffZero({ least, middle }: Span): boolean {
  return least > 0 && least >= middle / 10;
}

/** Such a column has no room for a whole tail below it, so there a tail is also measured as a ratio. */
function ratioTailOf({ least, middle }: Span): number {
  return Math.max(Math.LN2, Math.log(middle / least));
}

/** How many tails beyond the span a value lies. A column that never varied has no scale to judge by. */
function tailsBeyond(value: number, span: Span): number {
  const { least, most } = span;
  if (!(least < most)) return 0;
  if (value >= least) return (value - most) / tailOf(span, most);
  const byRatio = keepsOffZero(span) && value > 0 ? Math.log(least / value) / ratioTailOf(span) : 0;
  return Math.max((least - value) / tailOf(span, least), byRatio);
}

function fencesAt(name: string, span: Span, tails: number): Fences[] {
  const { least, most } = span;
  if (!(least < most)) return [];
  const byRatio = keepsOffZero(span) ? least * Math.exp(-tails * ratioTailOf(span)) : -Infinity;
  return [
    { name, low: Math.max(least - tails * tailOf(span, least), byRatio), high: most + tails * tailOf(span, most) },
  ];
}

/** A column's span, and for each of the two rows at its extremes, how far it lies beyond all the other rows. */
function extremesOf(
  values: Float64Array,
  rows: Rows,
): { span: Span; usual: Range; lone: [row: number, tails: number][] } {
  let [least, nextLeast, most, nextMost] = [Infinity, Infinity, -Infinity, -Infinity];
  let [leastRow, mostRow] = [-1, -1];
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (value < least) [nextLeast, least, leastRow] = [least, value, rows[i]];
    else if (value < nextLeast) nextLeast = value;
    if (value > most) [nextMost, most, mostRow] = [most, value, rows[i]];
    else if (value > nextMost) nextMost = value;
  }
  const some = gatherPresent(values, thinned(rows, MOST_ROWS_FOR_MEDIAN));
  const [low, middle, high] =
    some.length > 0 ? quantilesInPlace(some, [0.05, 0.5, 0.95]) : [least, (least + most) / 2, most];
  const span = { least, middle, most };
  return {
    span,
    usual: [low, high],
    lone: [
      [leastRow, tailsBeyond(least, { ...span, least: nextLeast })],
      [mostRow, tailsBeyond(most, { ...span, most: nextMost })],
    ],
  };
}

/**
 * Fences one tail's length beyond each column's extremes. With many columns or long tails, ordinary rows would often
 * cross one, so all move out until hardly any of `rows` would cross the fences of the rest.
 */
export function fencesOf(columns: { name: string; values: Float64Array }[], rows: Rows): Fences[] {
  const extremes = columns.map(({ values }) => extremesOf(values, rows));
  const furthest = new Map<number, number>();
  for (const [row, tails] of extremes.flatMap(({ lone }) => lone))
    furthest.set(row, Math.max(furthest.get(row) ?? 0, tails));
  const descending = [...furthest.values()].sort((a, b) => b - a);
  const tails = Math.max(1, descending[Math.floor(FALSE_NOTES * rows.length)] ?? 0);
  return columns.flatMap(({ name }, j) =>
    fencesAt(name, extremes[j].span, tails).map((fences) => ({ ...fences, usual: extremes[j].usual })),
  );
}

/** Fences for a calibration that kept only a column's ascending quantiles. */
export function fencesFromQuantiles(name: string, quantiles: Float64Array): Fences[] {
  if (quantiles.length < LEAST_QUANTILES) return [];
  const span = { least: quantiles[0], middle: quantiles[quantiles.length >> 1], most: quantiles[quantiles.length - 1] };
  return fencesAt(name, span, QUANTILE_STRETCH);
}
