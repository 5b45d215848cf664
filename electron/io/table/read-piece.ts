import { countOf } from '#shared/format';
import { LIMITS } from '#shared/limits';
import type { Problem } from '#shared/problem';
import type { ParallelTask } from '../../engine/runtime';
import { describeBytes } from '../phrases';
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

/** Small enough that a batch's strings die young, which costs the collector nothing. */
const BATCH_BYTES = 12_000;

function raggedRow(cells: string[], fields: number, line: number): Problem {
  const isShort = cells.length < fields;
  return {
    code: isShort ? 'short-row' : 'long-row',
    message: `Line ${line} has ${countOf(cells.length, 'cell')}, but the header names ${countOf(fields, 'column')}.`,
    remedy: isShort
      ? 'Complete or remove that line. If every line is affected, check the separator and the header row.'
      : 'Put quotation marks around any cell that holds the separator, or check the separator and the header row.',
    line,
  };
}

export function oversizedCell(line: number): Problem {
  return {
    code: 'cell-too-large',
    message: `A cell on line ${line} holds more than ${describeBytes(LIMITS.cellBytes)}, which is the limit.`,
    remedy: 'Shorten it or remove its column, and check that line for a stray quotation mark.',
    line,
  };
}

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
        return stop(oversizedCell(lines[row]));
      if (cells.length === fields) continue;
      if (cells.length < leastFields || cells.slice(fields).some((cell) => cell.trim() !== '')) {
        return stop(raggedRow(cells, cells.length < fields ? leastFields : fields, lines[row]));
      }
      while (cells.length < fields) cells.push('');
      unevenRows++;
    }
    for (const reader of readers) reader.read(rows, firstRow + first);
  }
  return { columns: readers.map((reader) => reader.finish()), unevenRows };
}

export const readPieceTask: ParallelTask<PieceRequest, Piece> = { name: 'read-piece', run: readPiece };
