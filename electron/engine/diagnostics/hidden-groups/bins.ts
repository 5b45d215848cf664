import { DAY } from '#shared/calendar';
import type { Rows } from '../../stats/rows';
import type { CategoryColumn, NumberColumn } from '../../data/table';

/** A column over the search rows. Bin 0 is the missing value. */
export type Binned = { bins: Uint8Array; binCount: number } & (
  | { column: NumberColumn; /** Bin i + 2 starts at cut i. */ cuts: number[] }
  | {
      column: CategoryColumn;
      /** Bin i + 1 is code i of these; the last bin holds all rarer levels. */ codes: number[];
    }
);

export const MISSING_BIN = 0;
const MOST_LEVELS = 60;
const MOST_CUTTING_ROWS = 2000;
/** One cut is placed between each two neighbouring quantiles of these. */
const WINDOWS = [0, 0.01, 0.025, ...Array.from({ length: 19 }, (_, i) => (i + 1) / 20), 0.975, 0.99, 1];

/** The number above `low` and at most `high` that has the fewest digits. */
function roundestNumber(low: number, high: number): number {
  if (low < 0 && high >= 0) return 0;
  const top = Math.ceil(Math.log10(Math.max(-low, high)));
  for (let power = top; power > top - 15; power--) {
    for (const step of [10 ** power, 10 ** power / 2]) {
      const cut = Number((Math.floor(high / step) * step).toPrecision(15));
      if (cut > low && cut <= high) return cut;
    }
  }
  return high;
}

/** The start of a year, else of a month, else of a day, after `low` and no later than `high`. */
function roundestDate(low: number, high: number): number | undefined {
  const day = Math.floor(high / DAY) * DAY;
  return [new Date(day).setUTCMonth(0, 1), new Date(day).setUTCDate(1), day].find((cut) => cut > low);
}

function binNumbers(column: NumberColumn, rows: Rows): Binned {
  const values = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) values[i] = column.values[rows[i]];
  const stride = Math.ceil(rows.length / MOST_CUTTING_ROWS);
  const sample: number[] = [];
  for (let i = 0; i < values.length; i += stride) if (!Number.isNaN(values[i])) sample.push(values[i]);
  const sorted = Float64Array.from(sample).sort();
  const edges = WINDOWS.map((share) => sorted[Math.round(share * (sorted.length - 1))]);
  const roundest = column.type === 'date' ? roundestDate : roundestNumber;
  const cuts = edges.flatMap((low, i) => (low < edges[i + 1] ? (roundest(low, edges[i + 1]) ?? []) : []));

  // A binary search with no branch to mispredict, over the cuts padded to 31.
  const padded = new Float64Array(32).fill(Infinity);
  padded.set(cuts, 1);
  const bins = new Uint8Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    let passed = 0;
    for (let step = 16; step > 0; step >>= 1) passed += step * Number(values[i] >= padded[passed + step]);
    bins[i] = Number.isNaN(values[i]) ? MISSING_BIN : Math.min(passed, cuts.length) + 1;
  }
  return { column, cuts, bins, binCount: cuts.length + 2 };
}

function binLevels(column: CategoryColumn, rows: Rows): Binned {
  const counts = new Int32Array(column.levels.length + 1);
  for (let i = 0; i < rows.length; i++) counts[column.codes[rows[i]] + 1]++;
  const seen: number[] = [];
  for (let code = 0; code < column.levels.length; code++) if (counts[code + 1] > 0) seen.push(code);
  const codes = seen.sort((a, b) => counts[b + 1] - counts[a + 1]).slice(0, MOST_LEVELS);
  const binOf = new Uint8Array(counts.length).fill(codes.length + 1, 1);
  codes.forEach((code, i) => (binOf[code + 1] = i + 1));
  const bins = new Uint8Array(rows.length);
  for (let i = 0; i < rows.length; i++) bins[i] = binOf[column.codes[rows[i]] + 1];
  return { column, codes, bins, binCount: codes.length + 2 };
}

/** Numbers are cut at round values near their quantiles, so that a rule reads well. */
export function binned(column: NumberColumn | CategoryColumn, rows: Rows): Binned {
  return column.type === 'category' ? binLevels(column, rows) : binNumbers(column, rows);
}
