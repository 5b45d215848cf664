import { countAtMost, orderStatistics, quantilesFrom } from './select';

const BUCKETS = 2048;
/** Values looked at to place the buckets. The end buckets take whatever lies beyond them. */
const PROBES = 256;

/** How many values each bucket holds; later, how many lie before it. */
const counts = new Float64Array(BUCKETS + 1);
const wanted = new Uint8Array(BUCKETS);

/** Never decreases as the value rises, so every value in a bucket is at most those in the next. */
function bucketOf(value: number, low: number, scale: number): number {
  const place = (value - low) * scale;
  return place > 0 ? (place < BUCKETS ? place | 0 : BUCKETS - 1) : 0;
}

function countBuckets(values: Float64Array, low: number, scale: number): void {
  for (let i = 0; i < values.length; i++) counts[bucketOf(values[i], low, scale) + 1]++;
}

function keepWanted(values: Float64Array, low: number, scale: number, kept: Float64Array, next: number): number {
  for (let i = 0; i < values.length; i++) if (wanted[bucketOf(values[i], low, scale)]) kept[next++] = values[i];
  return next;
}

function bucketing(lists: Float64Array[], count: number): [low: number, scale: number] {
  let [low, high] = [Infinity, -Infinity];
  for (const values of lists) {
    for (let i = 0; i < values.length; i += Math.ceil(count / PROBES)) {
      low = Math.min(low, values[i]);
      high = Math.max(high, values[i]);
    }
  }
  return [low, BUCKETS / (high - low)];
}

/** Order statistics by counting: only the buckets that hold one of the wanted ranks are copied and searched. */
function pooledStatistics(lists: Float64Array[], count: number, places: number[]): number[] {
  const [low, scale] = bucketing(lists, count);
  counts.fill(0);
  for (const values of lists) countBuckets(values, low, scale);
  for (let bucket = 0; bucket < BUCKETS; bucket++) counts[bucket + 1] += counts[bucket];

  wanted.fill(0);
  let keptCount = 0;
  const placesAmongKept = places.map((place) => {
    const bucket = countAtMost(counts, place) - 1;
    if (!wanted[bucket]) keptCount += counts[bucket + 1] - counts[bucket];
    wanted[bucket] = 1;
    return keptCount - (counts[bucket + 1] - place);
  });
  const kept = new Float64Array(keptCount);
  lists.reduce((next, values) => keepWanted(values, low, scale, kept, next), 0);
  return orderStatistics(kept, placesAmongKept);
}

/** The exact quantiles of several lists taken together, which are left as they are. No value may be NaN. */
export function pooledQuantiles(lists: Float64Array[], shares: readonly number[]): number[] {
  const count = lists.reduce((sum, { length }) => sum + length, 0);
  return quantilesFrom(count, shares, (places) => pooledStatistics(lists, count, places));
}
