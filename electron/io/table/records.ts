import { type Segment, segmentsBetween } from './segments';

/** Record i is the UTF-8 from `starts[i]` to `starts[i + 1]`, line end included, and begins on line `lines[i]`. */
export interface Records {
  segments: Segment[];
  delimiter: string;
  starts: Int32Array;
  lines: Int32Array;
}

export function sliceRecords({ segments, delimiter, starts, lines }: Records, first: number, end: number): Records {
  return {
    segments: segmentsBetween(segments, starts[first], starts[end]),
    delimiter,
    starts: starts.subarray(first, end + 1),
    lines: lines.subarray(first, end),
  };
}

/** Cuts the records into runs that each hold at least `size` bytes and `least` records, but for the last. */
export function runsOfRecords({ starts, lines }: Records, size: number, least: number): [number, number][] {
  const runs: [number, number][] = [];
  for (let first = 0, end; first < lines.length; first = end) {
    end = Math.min(first + least, lines.length);
    while (end < lines.length && starts[end] - starts[first] < size) end++;
    runs.push([first, end]);
  }
  return runs;
}
