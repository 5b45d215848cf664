import { radixSort } from '../stats/radix-sort';
import { isMissing } from './columns';
import type { CategoryColumn, Column, TextColumn } from './table';

/** A column as the grid sees it: place i of the grid shows its row `rowAt(i)`. */
export interface GridColumn {
  column: Column;
  rowAt(place: number): number;
}

/** Sorts places by a 32-bit key of their row, and returns the keys in that order. */
type SortBy = (places: Int32Array, key: (row: number) => number) => Uint32Array;

/** Below this, clearing the radix sort's counts costs more than comparing. */
const FEW = 200;

function sorter({ rowAt }: GridColumn, descending: boolean): SortBy {
  return (places, key) => {
    const keys = new Uint32Array(places.length);
    for (let i = 0; i < places.length; i++) keys[i] = key(rowAt(places[i])) ^ (descending ? -1 : 0);
    if (places.length > FEW) {
      radixSort(places, keys);
      return keys;
    }
    const order = [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
    places.set(order.map((i) => places[i]));
    return keys.sort();
  };
}

/** A double's bits sort as it does, once a negative has all of them flipped and a positive its sign. */
function sortNumbers(places: Int32Array, values: Float64Array, sortBy: SortBy): void {
  const bits = new DataView(new ArrayBuffer(8));
  for (const [offset, sign] of [
    [4, 0],
    [0, 1 << 31],
  ]) {
    sortBy(places, (row) => {
      // Adding zero turns −0 into 0.
      bits.setFloat64(0, values[row] + 0);
      return bits.getInt32(offset) ^ (values[row] < 0 ? -1 : sign);
    });
  }
}

function sortCategories(places: Int32Array, { codes, levels }: CategoryColumn, sortBy: SortBy): void {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const ranks = new Int32Array(levels.length);
  [...levels.keys()].sort((a, b) => compare(levels[a], levels[b])).forEach((code, rank) => (ranks[code] = rank));
  sortBy(places, (row) => ranks[codes[row]]);
}

/** By bytes, four at a time, with A to Z as a to z. Only runs that still tie look further. */
function sortTexts(places: Int32Array, { bytes, offsets }: TextColumn, sortBy: SortBy): void {
  const pending = [{ start: 0, end: places.length, depth: 0 }];
  for (let run = pending.pop(); run; run = pending.pop()) {
    const { start, end, depth } = run;
    let goesOn = false;
    const keys = sortBy(places.subarray(start, end), (row) => {
      let key = 0;
      for (let at = offsets[row] + depth; at < offsets[row] + depth + 4; at++) {
        const byte = at < offsets[row + 1] ? bytes[at] : 0;
        key = (key << 8) | (byte >= 65 && byte <= 90 ? byte + 32 : byte);
      }
      goesOn ||= offsets[row + 1] > offsets[row] + depth + 4;
      return key;
    });
    for (let first = 0, i = 1; goesOn && i <= keys.length; i++) {
      if (i < keys.length && keys[i] === keys[first]) continue;
      if (i - first > 1) pending.push({ start: start + first, end: start + i, depth: depth + 4 });
      first = i;
    }
  }
}

/** The places below `count` in the order of a column. Ties keep the file's order, and missing values come last. */
export function sortedPlaces(shown: GridColumn, count: number, descending: boolean): Int32Array {
  const { column, rowAt } = shown;
  const places = new Int32Array(count);
  let present = 0;
  for (let place = 0, last = count; place < count; place++) {
    places[isMissing(column, rowAt(place)) ? --last : present++] = place;
  }
  places.subarray(present).reverse();
  const sortable = places.subarray(0, present);
  const sortBy = sorter(shown, descending);
  if (column.type === 'category') sortCategories(sortable, column, sortBy);
  else if (column.type === 'text') sortTexts(sortable, column, sortBy);
  else sortNumbers(sortable, column.values, sortBy);
  return places;
}
