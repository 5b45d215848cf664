import type { Features } from '../data/inputs';
import { blocks } from '../runtime';
import type { Rows } from '../stats/rows';
import { commonLevels, placesOfCodes } from './common-levels';

/** A number's columns: its standardised value, 0 when missing; then, if any value was missing, an indicator of that. */
interface NumberTerm {
  feature: number;
  mean: number;
  /** The standard deviation; 0 for a constant, which gets no column. */
  scale: number;
  missingShare: number;
}

/**
 * A category's columns: an indicator for each of `codes`; then, if any row had none of them, one for all other rows.
 */
interface CategoryTerm {
  feature: number;
  codes: number[];
  shares: number[];
}

/**
 * How features become numeric columns, each with mean 0 over the rows that it was fitted on. Indicators are centred but
 * not scaled. What those rows never showed (a missing value, a level) is 0 throughout: it counts as average.
 */
export interface Design {
  terms: (NumberTerm | CategoryTerm)[];
  width: number;
}

const MOST_LEVELS = 100;
const BLOCK_CELLS = 2 ** 16;

function numberTerm(feature: number, column: Float64Array, rows: Rows): NumberTerm {
  let count = 0;
  let mean = 0;
  let squares = 0;
  for (let i = 0; i < rows.length; i++) {
    const value = column[rows[i]];
    if (!Number.isFinite(value)) continue;
    const gap = value - mean;
    mean += gap / ++count;
    squares += gap * (value - mean);
  }
  const scale = count > 1 && Number.isFinite(squares) ? Math.sqrt(squares / (count - 1)) : 0;
  return { feature, mean, scale, missingShare: count > 0 ? 1 - count / rows.length : 0 };
}

function categoryTerm(feature: number, column: Float64Array, rows: Rows): CategoryTerm {
  const levels = commonLevels(column, rows, MOST_LEVELS);
  const counts = levels.map(({ count }) => count);
  const rest = counts.reduce((left, count) => left - count, rows.length);
  if (rest > 0) counts.push(rest);
  const shares = counts.length > 1 ? counts.map((count) => count / rows.length) : [];
  return { feature, codes: levels.map(({ code }) => code), shares };
}

function widthOf(term: NumberTerm | CategoryTerm): number {
  return 'codes' in term ? term.shares.length : Number(term.scale > 0) + Number(term.missingShare > 0);
}

export function fitDesign(features: Features, rows: Rows): Design {
  const terms = features.columns
    .map((column, feature) => (features.levelCounts[feature] > 0 ? categoryTerm : numberTerm)(feature, column, rows))
    .filter((term) => widthOf(term) > 0);
  return { terms, width: terms.reduce((sum, term) => sum + widthOf(term), 0) };
}

function writeNumber(term: NumberTerm, column: Float64Array, rows: Rows, out: Float64Array, width: number): void {
  const { mean, scale, missingShare } = term;
  const indicator = Number(scale > 0);
  for (let i = 0; i < rows.length; i++) {
    const value = column[rows[i]];
    const present = Number.isFinite(value);
    if (present && scale > 0) out[i * width] = (value - mean) / scale;
    if (missingShare > 0) out[i * width + indicator] = Number(!present) - missingShare;
  }
}

function writeCategory(term: CategoryTerm, column: Float64Array, rows: Rows, out: Float64Array, width: number): void {
  const { codes, shares } = term;
  const places = placesOfCodes(codes);
  for (let i = 0; i < rows.length; i++) {
    const code = column[rows[i]];
    const known = code >= 0 && code < places.length && places[code] > 0;
    const own = known ? places[code] - 1 : codes.length;
    if (own === shares.length) continue;
    for (let level = 0; level < shares.length; level++) out[i * width + level] = -shares[level];
    out[i * width + own] += 1;
  }
}

/** rows × width, row by row. */
export function designRows(design: Design, features: Features, rows: Rows): Float64Array {
  const matrix = new Float64Array(rows.length * design.width);
  let first = 0;
  for (const term of design.terms) {
    const column = features.columns[term.feature];
    if ('codes' in term) writeCategory(term, column, rows, matrix.subarray(first), design.width);
    else writeNumber(term, column, rows, matrix.subarray(first), design.width);
    first += widthOf(term);
  }
  return matrix;
}

export interface DesignBlock {
  matrix: Float64Array;
  /** The places in `rows` that it covers. */
  start: number;
  end: number;
}

/** The same matrix in pieces that fit in cache, so that it is never whole in memory. */
export function* designBlocks(design: Design, features: Features, rows: Rows): Generator<DesignBlock> {
  for (const { start, end } of blocks(rows.length, Math.ceil(BLOCK_CELLS / (design.width + 1)))) {
    yield { matrix: designRows(design, features, rows.subarray(start, end)), start, end };
  }
}
