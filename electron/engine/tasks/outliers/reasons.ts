import { NO_FEATURES, type Oddity, outlierReason } from '#shared/wording/outlier-reasons';
import { dateLabel } from '../../data/columns';
import type { Features } from '../../data/inputs';
import { rarityDistance, robustScale } from '../../learners/detectors/robust-scale';
import { randomStream, sampleRows } from '../../stats/random';
import { gatherPresent, type Rows } from '../../stats/rows';
import { selectInPlace } from '../../stats/select';

interface UsualRange {
  /** The middle 95% of the values. */
  low: number;
  high: number;
  centre: number;
  scale: number;
}

interface UsualFeature {
  missingRows: number;
  /** For a number that had any value. */
  range?: UsualRange;
  /** For a category, the rows of each level. */
  levelRows?: Int32Array;
}

/** What the features of clean rows look like. */
export interface UsualValues {
  rows: number;
  features: UsualFeature[];
}

export interface DescribedFeature {
  name: string;
  type: 'number' | 'date' | 'category';
  levels?: string[];
}

/** Holds one feature's values against those of the reference rows. */
interface Comparison {
  /** How far out a value lies, in robust standard deviations; 0 if it is usual. */
  distance(value: number): number;
  oddity(value: number): Oddity;
}

const MOST_ROWS = 20_000;
/** The share of clean rows beyond each end of the usual range, and the most that unusual levels hold together. */
const TAIL = 0.025;
const MOST_REASONS = 3;
function usualFeature(column: Float64Array, rows: Rows, levelCount: number): UsualFeature {
  const present = gatherPresent(column, rows);
  const missingRows = rows.length - present.length;
  if (levelCount > 0) {
    const levelRows = new Int32Array(levelCount);
    for (const code of present) levelRows[code]++;
    return { missingRows, levelRows };
  }
  if (present.length === 0) return { missingRows };
  const beyond = Math.floor(TAIL * present.length);
  const low = selectInPlace(present, beyond);
  const high = selectInPlace(present, present.length - 1 - beyond);
  return { missingRows, range: { low, high, ...robustScale(present) } };
}

export function fitUsualValues(features: Features, rows: Rows): UsualValues {
  const sample = sampleRows(rows, MOST_ROWS, randomStream(0, 'usual-values'));
  return {
    rows: sample.length,
    features: features.columns.map((column, j) => usualFeature(column, sample, features.levelCounts[j])),
  };
}

/** Without the noise of binary fractions. */
function tidy(value: number): number {
  return Number(value.toPrecision(12));
}

/** The range as it is written, rounded outward, so that a value called unusual is seen to lie outside it. */
function writtenRange({ low, high }: UsualRange, isDate: boolean): [number, number] {
  if (isDate || low === high || !Number.isFinite(high - low)) return [low, high];
  const rounded = (value: number, round: (steps: number) => number): number => {
    const size = value === 0 ? 1 : Math.min(Math.abs(value), high - low);
    const step = 10 ** (Math.floor(Math.log10(size)) - 2);
    return tidy(round(tidy(value / step)) * step);
  };
  return [rounded(low, Math.floor), rounded(high, Math.ceil)];
}

function compareNumbers({ range }: UsualFeature, isDate: boolean, rows: number): Comparison {
  const unseen = rarityDistance(1 / (rows + 1));
  const [low, high] = range ? writtenRange(range, isDate) : [Infinity, -Infinity];
  const isUsual = (value: number): boolean => low <= value && value <= high;
  const text = isDate ? dateLabel : String;
  const usual: [string, string] | undefined = range && [text(low), text(high)];
  return {
    distance: (value) => (isUsual(value) ? 0 : range?.scale ? Math.abs(value - range.centre) / range.scale : unseen),
    oddity(value) {
      const short = isDate || Math.abs(value) >= 1e5 ? Math.round(value) : Number(value.toPrecision(6));
      return { kind: 'number', value: text(isUsual(short) ? value : short), usual };
    },
  };
}

/** A level is unusual when those no commoner hold few rows together: among 500 equal wards, none is. */
function compareLevels(levelRows: Int32Array, levels: string[], rows: number): Comparison {
  const rowsAsRare = new Map([[0, 0]]);
  let total = 0;
  for (const count of levelRows.slice().sort()) rowsAsRare.set(count, (total += count));
  return {
    distance(code) {
      const asRare = rowsAsRare.get(levelRows[code] ?? 0)!;
      return asRare <= TAIL * rows ? rarityDistance((asRare + 1) / (rows + 1)) : 0;
    },
    oddity: (code) => ({ kind: 'level', level: levels[code], share: (levelRows[code] ?? 0) / rows }),
  };
}

function compareFeature(usual: UsualFeature, { type, levels }: DescribedFeature, rows: number): Comparison {
  const present = usual.levelRows
    ? compareLevels(usual.levelRows, levels ?? [], rows)
    : compareNumbers(usual, type === 'date', rows);
  const missingDistance = usual.missingRows <= TAIL * rows ? rarityDistance((usual.missingRows + 1) / (rows + 1)) : 0;
  const missing: Oddity = { kind: 'missing', share: usual.missingRows / rows };
  return {
    distance: (value) => (Number.isNaN(value) ? missingDistance : present.distance(value)),
    oddity: (value) => (Number.isNaN(value) ? missing : present.oddity(value)),
  };
}

/** Names a row's most unusual features, each judged alone. It describes the row, not the detector's reasoning. */
export function reasonWriter(
  usual: UsualValues,
  features: Features,
  described: DescribedFeature[],
): (row: number) => string {
  const { columns } = features;
  if (columns.length === 0 || usual.rows === 0) return () => NO_FEATURES;
  const comparisons = usual.features.map((feature, j) => compareFeature(feature, described[j], usual.rows));
  return (row) => {
    const unusual: { j: number; distance: number }[] = [];
    for (let j = 0; j < comparisons.length; j++) {
      const distance = comparisons[j].distance(columns[j][row]);
      if (distance > 0) unusual.push({ j, distance });
    }
    const reasons = unusual.sort((a, b) => b.distance - a.distance).slice(0, MOST_REASONS);
    return outlierReason(reasons.map(({ j }) => [described[j].name, comparisons[j].oddity(columns[j][row])]));
  };
}
