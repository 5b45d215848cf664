import type { DriftTest } from '#shared/results/diagnostics';
import { binByEdges } from './simd/bin-by-edges';
import { sortInPlace } from './select';
import { gatherPresent, type Rows } from './rows';
import { holm, SIGNIFICANCE } from './coverage-tests';
import { bonferroni, chiSquarePValue, fisherPValue, kolmogorovSmirnovPValue, type Pair } from './two-sample';

/** A column's distribution over some rows. */
export interface Profile {
  rows: number;
  missing: number;
  /** For a number: distinct quantiles, ascending. */
  cuts?: Float64Array;
  /** The rows of each level; or those below the first cut, on it, below the second, and so on to beyond the last. */
  counts: Int32Array;
}

export interface DriftSubject {
  name: string;
  label?: string;
  of: DriftTest['of'];
  profile: Profile;
  values: Float64Array;
  rows: Rows;
}

type Comparison = Pick<DriftTest, 'effect' | 'pValue'>;

/** The largest gap is measured at the cuts, so it is at most about 1% short. */
const CUTS = 100;
const MOST_CUTTING_ROWS = 4000;
/** An expected count large enough to trust a χ² tail on, or to be sure that a level would have been seen. */
const WELL_FILLED = 10;

function cutsOf(values: Float64Array, rows: Rows): Float64Array {
  const evenly = (from: Float64Array, size: number): Float64Array =>
    new Float64Array(Math.min(size, from.length)).map(
      (_, i, picked) => from[Math.floor(((i + 0.5) * from.length) / picked.length)],
    );
  const cuts = evenly(sortInPlace(evenly(gatherPresent(values, rows), MOST_CUTTING_ROWS)), CUTS);
  return cuts.filter((cut, i) => i === 0 || cut !== cuts[i - 1]);
}

/** A code beyond the last bin is counted in it. */
function tally(values: Float64Array, rows: Rows, binCount: number, cuts?: Float64Array): Profile {
  const counts = new Int32Array(binCount);
  const bins = cuts && binByEdges(cuts, values, rows, new Uint8Array(rows.length));
  let missing = 0;
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (Number.isNaN(value)) missing++;
    else if (!bins) counts[Math.min(value, binCount - 1)]++;
    else {
      const below = bins[i] - 1;
      counts[2 * below + Number(below < cuts.length && cuts[below] === value)]++;
    }
  }
  return { rows: rows.length, missing, counts, ...(cuts && { cuts }) };
}

/** `levelCount` is 0 for a number; otherwise the values are codes. NaN is missing. */
export function profileOf(values: Float64Array, levelCount: number, rows: Rows): Profile {
  // The bin past the levels takes a later sample's unknown codes.
  if (levelCount > 0) return tally(values, rows, levelCount + 1);
  const cuts = cutsOf(values, rows);
  return tally(values, rows, 2 * cuts.length + 1, cuts);
}

/** Kolmogorov–Smirnov on the values present, and Fisher on the share missing. */
function compareNumbers(before: Profile, after: Profile): Comparison {
  const sizes: Pair = [before.rows, after.rows];
  const present: Pair = [before.rows - before.missing, after.rows - after.missing];
  const pValues = before.missing + after.missing > 0 ? [fisherPValue(present, sizes)] : [];
  let gap = 0;
  if (Math.min(...present) > 0) {
    let lead = 0;
    before.counts.forEach((count, bin) => {
      lead += count * present[1] - after.counts[bin] * present[0];
      gap = Math.max(gap, Math.abs(lead) / (present[0] * present[1]));
    });
    pValues.push(kolmogorovSmirnovPValue(gap, present));
  }
  const shares = [present[0] / sizes[0], present[1] / sizes[1]];
  return { effect: Math.max(Math.abs(shares[0] - shares[1]), gap * Math.min(...shares)), pValue: bonferroni(pValues) };
}

/** The bins that are kept, then the rest as one; none empty. */
function lumped(bins: Pair[], isKept: (bin: Pair) => boolean): Pair[] {
  const rest = bins.filter((bin) => !isKept(bin)).reduce((sum, [a, b]) => [sum[0] + a, sum[1] + b], [0, 0]);
  return [...bins.filter(isKept), rest].filter(([a, b]) => a + b > 0);
}

/** Fisher on each level, for a change in one; and χ² on the well-filled levels, for small changes in many. */
function compareLevels(before: Profile, after: Profile): Comparison {
  const sizes: Pair = [before.rows, after.rows];
  const expected = ([a, b]: Pair, size: number): number => ((a + b) * size) / (before.rows + after.rows);
  // Where some level occurred just once, new ones are to be expected: rare and new levels are then judged together.
  const open = before.counts.includes(1);
  const bins = lumped(
    [...Array.from(before.counts, (count, code): Pair => [count, after.counts[code]]), [before.missing, after.missing]],
    (bin) => !open || (bin[0] > 0 && expected(bin, before.rows) >= WELL_FILLED),
  );
  const effect = bins.reduce((sum, [a, b]) => sum + Math.abs(a / before.rows - b / after.rows) / 2, 0);

  // Of two bins, each mirrors the other.
  const pValues = [bonferroni((bins.length === 2 ? bins.slice(1) : bins).map((bin) => fisherPValue(bin, sizes)))];
  const isFilled = (bin: Pair): boolean => expected(bin, Math.min(...sizes)) >= WELL_FILLED;
  const filled = lumped(bins, isFilled).filter(isFilled);
  if (filled.length > 2) {
    pValues.push(
      chiSquarePValue(
        filled,
        filled.reduce((sum, [a, b]) => [sum[0] + a, sum[1] + b]),
      ),
    );
  }
  return { effect, pValue: bonferroni(pValues) };
}

/** Counts moved a share of the way toward those that the earlier profile would have for as many rows. */
function drawnToward(before: Profile, after: Profile, share: number): Profile {
  const scale = (share * after.rows) / before.rows;
  let [exact, written] = [0, 0];
  // Running totals are rounded, so that the counts keep their sum.
  const counts = after.counts.map((count, bin) => {
    exact += (1 - share) * count + scale * before.counts[bin];
    const whole = Math.round(exact) - written;
    written += whole;
    return whole;
  });
  return { ...after, counts, missing: after.rows - written };
}

function compare({ profile, values, rows }: DriftSubject, outlierShare: number): Comparison {
  if (profile.rows === 0 || rows.length === 0) return { effect: 0, pValue: 1 };
  const later = tally(values, rows, profile.counts.length, profile.cuts);
  const test = profile.cuts ? compareNumbers : compareLevels;
  const { effect, pValue } = test(profile, later);
  if (outlierShare === 0 || effect === 0) return { effect, pValue };
  // A share of outliers can open a gap of that share at most, so only the rest of the gap is tested.
  return { effect, pValue: test(profile, drawnToward(profile, later, Math.min(1, outlierShare / effect))).pValue };
}

/**
 * Holds each subject's rows against its profile, allowing for a share of outliers among them. With no drift, at most
 * 5% of calls say that any has drifted.
 */
export function driftTests(subjects: DriftSubject[], outlierShare = 0): DriftTest[] {
  const comparisons = subjects.map((subject) => compare(subject, outlierShare));
  return holm(comparisons.map(({ pValue }) => pValue)).map((adjustedPValue, i) => ({
    name: subjects[i].name,
    label: subjects[i].label,
    of: subjects[i].of,
    ...comparisons[i],
    adjustedPValue,
    drifted: adjustedPValue <= SIGNIFICANCE,
  }));
}
