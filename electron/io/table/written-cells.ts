import type { Dialect } from '#shared/table-info';
import { sharedBytes } from '../../engine/stats/shared-arrays';
import type { Joined, LoadedTable, SourceColumn } from './loaded-table';
import type { Records } from './records';
import { bytesOf, type Segment } from './segments';
import { cellsOfRecords } from './split-cells';
import { cellsOfRows } from './table-rows';

/** The text of a joined file's added columns, and the record in it of each of some rows; −1 for a row with no partner. */
export interface JoinedText {
  records: Records;
  columns: SourceColumn[];
  decimal: Dialect['decimal'];
  partners: Int32Array;
}

const held = new WeakMap<LoadedTable, Records>();

function inMemory(segment: Segment): Segment {
  if (segment.stored instanceof Uint8Array) return segment;
  const stored = sharedBytes(segment.end - segment.start);
  stored.set(bytesOf(segment));
  return { ...segment, stored };
}

/** Partners come in any order, so the joined file's text is held whole: fetching each from disk would take hours. */
export function joinedText({ right, places, partners }: Joined, rows: ArrayLike<number>): JoinedText {
  const { source, dialect } = right;
  const records = held.get(right) ?? { ...source.records, segments: source.records.segments.map(inMemory) };
  held.set(right, records);
  return {
    records,
    columns: places.map((place) => source.columns[place]),
    decimal: dialect.decimal,
    partners: Int32Array.from(rows, (row) => partners[row]),
  };
}

/** Each row's added cells as the joined file spells them. */
export function joinedCells({ records, columns, partners }: JoinedText): string[][] {
  const found = cellsOfRecords(
    records,
    partners.filter((partner) => partner >= 0),
  );
  let next = 0;
  return Array.from(partners, (partner) => {
    const cells = partner < 0 ? [] : found[next++];
    return columns.map(({ field }) => cells[field] ?? '');
  });
}

/** The chosen rows as the file spells them, a cell for each column of the table: no digit or leading zero is lost. */
export function writtenCells({ written, source, joined = [] }: LoadedTable, rows: ArrayLike<number>): string[][] {
  const added = joined.map((join) => joinedCells(joinedText(join, rows)));
  return cellsOfRows(written, rows).map((cells, place) =>
    source.columns.map(({ field }) => cells[field] ?? '').concat(...added.map((all) => all[place])),
  );
}
