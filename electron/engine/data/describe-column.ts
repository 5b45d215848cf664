import type { ColumnInfo } from '#shared/table-info';
import { labelAt } from './columns';
import type { CategoryColumn, Column, NumberColumn, TextColumn } from './table';

type Description = Omit<ColumnInfo, 'name' | 'type' | 'idLike' | 'question'>;

const MOST_DISTINCT = 1000;
/** Up to this many distinct numbers may be the levels of a group or the classes of a target. */
const FEW_NUMBERS = 50;
const BINS = 20;
/** Quartiles and repeats only guide the eye and the first guesses, so a long column gives them from this many rows. */
const ROWS_SEEN = 100_000;

function commonestFirst(levels: [string, number][]): [string, number][] {
  return levels.sort((a, b) => b[1] - a[1]).slice(0, MOST_DISTINCT);
}

function describeCategory({ codes, levels }: CategoryColumn): Description {
  const counts = new Int32Array(levels.length + 1);
  for (let row = 0; row < codes.length; row++) counts[codes[row] + 1]++;
  return {
    missing: counts[0],
    distinct: Math.min(levels.length, MOST_DISTINCT),
    levels: commonestFirst(levels.map((level, code) => [level, counts[code + 1]])),
  };
}

function describeText(column: TextColumn): Description {
  const { offsets } = column;
  const seen = new Set<string | null>();
  let missing = 0;
  for (let row = 0; row + 1 < offsets.length; row++) {
    if (offsets[row] === offsets[row + 1]) missing++;
    else if (seen.size < MOST_DISTINCT) seen.add(labelAt(column, row));
  }
  return { missing, distinct: seen.size };
}

function quartiles(values: Float64Array): [number, number, number] | undefined {
  const stride = Math.max(1, values.length / ROWS_SEEN);
  const sample = new Float64Array(Math.min(values.length, ROWS_SEEN)).map((_, i) => values[Math.floor(i * stride)]);
  const sorted = sample.filter((value) => !Number.isNaN(value)).sort();
  const at = (share: number): number => sorted[Math.floor(share * (sorted.length - 1))];
  return sorted.length > 0 ? [at(0.25), at(0.5), at(0.75)] : undefined;
}

function histogram(values: Float64Array, min: number, max: number): number[] {
  const counts = new Int32Array(BINS);
  // Halves, so that the range of the largest numbers stays finite.
  const scale = BINS / (max / 2 - min / 2);
  for (let row = 0; row < values.length; row++) {
    if (!Number.isNaN(values[row])) counts[Math.min(BINS - 1, (values[row] / 2 - min / 2) * scale) | 0]++;
  }
  return [...counts];
}

/** The count of each value, until there are too many. */
function countValues(values: Float64Array): Map<number, { count: number }> {
  const tallies = new Map<number, { count: number }>();
  for (let row = 0; row < values.length && tallies.size < MOST_DISTINCT; row++) {
    if (Number.isNaN(values[row])) continue;
    const tally = tallies.get(values[row]);
    if (tally) tally.count++;
    else tallies.set(values[row], { count: 1 });
  }
  return tallies;
}

function describeNumbers({ type, values }: NumberColumn): Description {
  let [present, sum, min, max] = [0, 0, Infinity, -Infinity];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) continue;
    present++;
    sum += value;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  if (present === 0) return { missing: values.length, distinct: 0 };
  const tallies = [...countValues(values)].sort(([a], [b]) => a - b);
  const hasLevels = type === 'number' && tallies.length <= FEW_NUMBERS;
  return {
    missing: values.length - present,
    distinct: tallies.length,
    mean: Math.max(min, Math.min(max, sum / present)),
    min,
    max,
    quartiles: quartiles(values),
    histogram: histogram(values, min, max),
    ...(hasLevels && { levels: commonestFirst(tallies.map(([value, { count }]) => [String(value), count])) }),
  };
}

function hasRepeats(column: Column, rows: number): boolean {
  const seen = new Set<string>();
  for (let row = 0; row < Math.min(rows, ROWS_SEEN); row++) {
    const label = labelAt(column, row);
    if (label === null) continue;
    if (seen.has(label)) return true;
    seen.add(label);
  }
  return false;
}

export function describeColumn(column: Column, rows: number): ColumnInfo {
  const { name, type, idLike = false, question } = column;
  const description =
    type === 'category' ? describeCategory(column) : type === 'text' ? describeText(column) : describeNumbers(column);
  return {
    name,
    type,
    idLike,
    ...description,
    ...(idLike && { repeats: hasRepeats(column, rows) }),
    ...(question && { question }),
  };
}
