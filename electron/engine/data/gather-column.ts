import { sharedBytes, sharedFloats, sharedInts } from '../stats/shared-arrays';
import type { CategoryColumn, Column, TextColumn } from './table';

/** Levels that none of the rows holds are dropped, or they would pass for classes and groups. */
function gatherCategory(column: CategoryColumn, rows: Int32Array): CategoryColumn {
  const codes = sharedInts(rows.length);
  const occurs = new Uint8Array(column.levels.length + 1);
  for (let i = 0; i < rows.length; i++) {
    codes[i] = rows[i] < 0 ? -1 : column.codes[rows[i]];
    occurs[codes[i] + 1] = 1;
  }
  const levels: string[] = [];
  const renumbered = Int32Array.from(column.levels, (level, code) => (occurs[code + 1] ? levels.push(level) - 1 : -1));
  for (let i = 0; i < codes.length; i++) if (codes[i] >= 0) codes[i] = renumbered[codes[i]];
  return { ...column, codes, levels };
}

export function gatherText<Text extends Pick<TextColumn, 'bytes' | 'offsets'>>(text: Text, rows: Int32Array): Text {
  const { bytes: from, offsets: starts } = text;
  const offsets = new Uint32Array(sharedInts(rows.length + 1).buffer);
  const sources = new Uint32Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    if (rows[i] >= 0) sources[i] = starts[rows[i]];
    offsets[i + 1] = offsets[i] + (rows[i] < 0 ? 0 : starts[rows[i] + 1] - sources[i]);
  }
  const bytes = sharedBytes(offsets[rows.length]);
  for (let i = 0; i < rows.length; i++) {
    for (let at = offsets[i], source = sources[i]; at < offsets[i + 1];) bytes[at++] = from[source++];
  }
  return { ...text, bytes, offsets };
}

/** A column's cells at the given rows, in their order. A row of −1 gives a missing value. */
export function gatherColumn(column: Column, rows: Int32Array): Column {
  if (column.type === 'category') return gatherCategory(column, rows);
  if (column.type === 'text') return gatherText(column, rows);
  const values = sharedFloats(rows.length);
  for (let i = 0; i < rows.length; i++) values[i] = rows[i] < 0 ? NaN : column.values[rows[i]];
  return { ...column, values };
}
