import type { ImportOptions } from '#shared/analysis/import';
import { refuse } from '#shared/problem';
import type { ColumnType } from '#shared/table-info';
import { sharedFloats, sharedInts } from '../../engine/maths/shared-arrays';
import type { Runtime } from '../../engine/runtime';
import type { Column } from '../../engine/table/table';
import { requireMemoryToRead } from '../require-memory';
import { isMissingLabel, userMarksOf } from './cells/missing';
import { type ColumnJob, type ColumnPiece, ColumnReader, type Reading } from './column-reader';
import { joinCategory, joinText } from './join-pieces';
import type { Layout } from './layout';
import { readPieceTask } from './read-piece';
import { chooseReadings, type Evidence, type Readings, readsAlike } from './readings';
import { runsOfRecords, sliceRecords } from './records';
import { addTally, emptyTally, FEW, type Tally } from './tally';

export interface ColumnsRequest {
  file: string;
  layout: Layout;
  names: string[];
  chosenTypes: (ColumnType | undefined)[];
  options: ImportOptions;
}

export interface ReadColumn {
  column: Column;
  field: number;
  tally: Tally;
  reading: Reading;
  /** Spellings of levels that gave way to a commoner one. */
  respelled: number;
}

export interface ReadColumns {
  columns: ReadColumn[];
  readings: Readings;
  unevenRows: number;
}

const PIECE_BYTES = 1_000_000;
/** However wide the rows, a piece is worth the tallies that it sends back. */
const LEAST_PIECE_ROWS = 500;

function surveySample(sample: string[][], field: number, userMarks: string[]): Omit<Evidence, 'chosenType'> {
  const rows = sample.map((cells) => [cells[field] ?? '']);
  const store = new Float64Array(rows.length);
  // Either mark gives the same tally; the likelier one gives it sooner.
  const decimal = rows.some(([cell]) => cell.includes(',')) ? ',' : '.';
  const reader = new ColumnReader({ type: 'number', decimal, dateOrder: 'day-first', field: 0, store }, userMarks);
  reader.read(rows, 0);
  const present = rows.map(([cell]) => cell).filter((cell) => !isMissingLabel(cell, userMarks));
  return {
    tally: reader.finish().tally,
    isVaried: present.length > FEW && new Set(present).size > 0.9 * present.length,
  };
}

/** Text is held twice while its pieces are joined. */
function bytesPerRow({ type }: Reading, field: number, sample: string[][]): number {
  if (type !== 'text') return type === 'category' ? 4 : 8;
  return 8 + (2 * sample.reduce((sum, cells) => sum + (cells[field]?.length ?? 0), 0)) / sample.length;
}

function joinColumn(
  name: string,
  job: ColumnJob,
  pieces: ColumnPiece[],
  runs: [number, number][],
  userMarks: string[],
): ReadColumn | undefined {
  const { type, store, field } = job;
  const tally = emptyTally();
  for (const piece of pieces) addTally(tally, piece.tally);
  const read = { field, tally, reading: job, respelled: 0 };
  if (type === 'number' || type === 'date') return { ...read, column: { name, type, values: store as Float64Array } };
  if (type === 'text') return { ...read, column: { name, type, ...joinText(store as Int32Array, pieces) } };
  const joined = joinCategory(store as Int32Array, pieces, runs, userMarks);
  return (
    joined && {
      ...read,
      respelled: joined.respelled,
      column: { name, type, codes: joined.codes, levels: joined.levels },
    }
  );
}

/** One pass over the file, on every thread. A category with too many levels comes back undefined. */
async function readFields(
  { file, layout, names }: ColumnsRequest,
  wanted: (Reading & { field: number })[],
  userMarks: string[],
  runtime: Runtime,
): Promise<{ columns: (ReadColumn | undefined)[]; unevenRows: number }> {
  const { records, header, leastFields, sample } = layout;
  const rows = records.lines.length;
  requireMemoryToRead(rows * wanted.reduce((sum, job) => sum + bytesPerRow(job, job.field, sample), 0), file, runtime);
  const jobs = wanted.map((job) => ({
    ...job,
    store: job.type === 'number' || job.type === 'date' ? sharedFloats(rows) : sharedInts(rows),
  }));
  const runs = runsOfRecords(records, PIECE_BYTES, LEAST_PIECE_ROWS);
  const common = { fields: header.length, leastFields, jobs, userMarks };
  const requests = runs.map(([first, end]) => ({
    ...common,
    records: sliceRecords(records, first, end),
    firstRow: first,
  }));
  const pieces = await runtime.map(readPieceTask, requests, 'Reading the table');
  for (const { fault } of pieces) if (fault) refuse({ ...fault, file });
  return {
    columns: jobs.map((job, i) =>
      joinColumn(
        names[job.field],
        job,
        pieces.map(({ columns }) => columns[i]),
        runs,
        userMarks,
      ),
    ),
    unevenRows: pieces.reduce((sum, piece) => sum + piece.unevenRows, 0),
  };
}

/** Reads each column as a sample suggests, then judges it by all its cells, and reads again those that were misjudged. */
export async function readColumns(request: ColumnsRequest, runtime: Runtime): Promise<ReadColumns> {
  const { layout, chosenTypes, options } = request;
  const userMarks = userMarksOf(options);
  const evidence = chosenTypes.map((chosenType, field): Evidence => ({
    ...surveySample(layout.sample, field, userMarks),
    chosenType,
  }));
  const columns: ReadColumn[] = [];
  let unevenRows = 0;
  for (;;) {
    const readings = chooseReadings(evidence, layout.records.delimiter, options);
    const wanted = readings.columns
      .map((reading, field) => ({ ...reading, field }))
      .filter((job) => !(columns[job.field] && readsAlike(columns[job.field].reading, job, columns[job.field].tally)));
    if (wanted.length === 0) return { columns, readings, unevenRows };
    const pass = await readFields(request, wanted, userMarks, runtime);
    unevenRows = pass.unevenRows;
    wanted.forEach(({ field, type }, i) => {
      const read = pass.columns[i];
      // Text is not tallied by kind, so it stays text. Any other tally is the same however the column was read.
      if (!read || type === 'text') evidence[field].chosenType = 'text';
      else if (!columns[field]) evidence[field].tally = read.tally;
      if (read && type === 'text') read.tally.codes = evidence[field].tally.codes;
      if (read) columns[field] = read;
    });
  }
}
