import { LIMITS } from '#shared/limits';
import { type Problem, problemFor } from '#shared/problem';
import type { ParallelTask } from '../../engine/runtime';
import type { UserMark } from './cells/missing';
import { type ColumnJob, type ColumnPiece, ColumnReader } from './column-reader';
import { type Records, runsOfRecords } from './records';
import { cellsOfRun } from './split-cells';

export interface PieceRequest {
  records: Records;
  /** The row of the table that the first record is. */
  firstRow: number;
  fields: number;
  leastFields: number;
  jobs: ColumnJob[];
  userMarks: UserMark[];
}

export interface Piece {
  /** One for each job. */
  columns: ColumnPiece[];
  /** Rows with more or fewer separators at their end than the header has. */
  unevenRows: number;
  fault?: Problem;
}

/** Small enough that a batch's strings are freed in V8's young generation, where collection is cheap. */
const BATCH_BYTES = 12_000;

function readPiece({ records, firstRow, fields, leastFields, jobs, userMarks }: PieceRequest): Piece {
  const { starts, lines } = records;
  const readers = jobs.map((job) => new ColumnReader(job, userMarks));
  let unevenRows = 0;
  const stop = (fault: Problem): Piece => ({ columns: [], unevenRows, fault });
  for (const [first, end] of runsOfRecords(records, BATCH_BYTES, 1)) {
    const rows = cellsOfRun(records, first, end);
    for (let row = first; row < end; row++) {
      const cells = rows[row - first];
      const isLong = starts[row + 1] - starts[row] > LIMITS.cellBytes;
      if (isLong && cells.some((cell) => Buffer.byteLength(cell) > LIMITS.cellBytes))
        return stop(problemFor('cell-too-large', {}, { line: lines[row] }));
      if (cells.length === fields) continue;
      if (cells.length < leastFields || cells.slice(fields).some((cell) => cell.trim() !== '')) {
        const isShort = cells.length < fields;
        const facts = { cells: cells.length, fields: isShort ? leastFields : fields };
        return stop(problemFor(isShort ? 'short-row' : 'long-row', facts, { line: lines[row] }));
      }
      while (cells.length < fields) cells.push('');
      unevenRows++;
    }
    for (const reader of readers) reader.read(rows, firstRow + first);
  }
  return { columns: readers.map((reader) => reader.finish()), unevenRows };
}

export const readPieceTask: ParallelTask<PieceRequest, Piece> = { name: 'read-piece', run: readPiece };
