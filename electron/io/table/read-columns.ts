import type { ImportOptions } from '#shared/analysis/import';
import { refuse } from '#shared/problem';
import type { ColumnType } from '#shared/table-info';
import { sharedFloats, sharedInts } from '../../engine/stats/shared-arrays';
import { type Runtime, stopIfCancelled } from '../../engine/runtime';
import type { Column } from '../../engine/data/table';
import { requireMemoryToRead } from '../require-memory';
import { isMissingLabel, type UserMark, userMarksOf } from './cells/missing';
import { type ColumnJob, type ColumnPiece, ColumnReader, type Reading } from './column-reader';
import { decimalCodes, type SpellingPair } from './decimal-codes';
import { joinCategory, joinText } from './join-pieces';
import type { Layout } from './layout';
import { type Piece, readPieceTask } from './read-piece';
import { chooseReadings, type Evidence, type Readings, readsAlike } from './readings';
import { runsOfRecords, sliceRecords } from './records';
import { isGrid } from './table-rows';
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
  /** Spellings of one number that may be two codes. */
  spellingPair?: SpellingPair;
  /** Its cells look like decimals, but were taken for codes. */
  holdsCodes?: boolean;
}

export interface ReadColumns {
  columns: ReadColumn[];
  readings: Readings;
  unevenRows: number;
}

const PIECE_BYTES = 1_000_000;
/** Each piece sends back a tally for every column, so a wide table must not be cut into tiny pieces. */
const LEAST_PIECE_ROWS = 500;

function evidenceFromSample(sample: string[][], field: number, userMarks: UserMark[]): Omit<Evidence, 'chosenType'> {
  const rows = sample.map((cells) => [cells[field] ?? '']);
  const store = new Float64Array(rows.length);
  // The tally is the same under either decimal mark, but is made faster under the right one.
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
  userMarks: UserMark[],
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

/** Records are shared out among the threads. A grid's cells are at hand, and copying them would cost more than it saves. */
async function readPieces(
  { rows, header, leastFields }: Layout,
  jobs: ColumnJob[],
  userMarks: UserMark[],
  runtime: Runtime,
): Promise<{ pieces: Piece[]; runs: [number, number][] }> {
  if (isGrid(rows)) {
    const columns = jobs.map((job) => {
      stopIfCancelled(runtime);
      const reader = new ColumnReader(job, userMarks);
      reader.read(rows.rows, 0);
      return reader.finish();
    });
    return { pieces: [{ columns, unevenRows: 0 }], runs: [[0, rows.lines.length]] };
  }
  const runs = runsOfRecords(rows, PIECE_BYTES, LEAST_PIECE_ROWS);
  const common = { fields: header.length, leastFields, jobs, userMarks };
  const requests = runs.map(([first, end]) => ({
    ...common,
    records: sliceRecords(rows, first, end),
    firstRow: first,
  }));
  return { pieces: await runtime.map(readPieceTask, requests, 'Reading the table'), runs };
}

/** One pass over the file, on every thread. A category with too many levels comes back undefined. */
async function readFields(
  { file, layout, names }: ColumnsRequest,
  wanted: (Reading & { field: number })[],
  userMarks: UserMark[],
  runtime: Runtime,
): Promise<{ columns: (ReadColumn | undefined)[]; unevenRows: number }> {
  const { sample } = layout;
  const rows = layout.rows.lines.length;
  requireMemoryToRead(rows * wanted.reduce((sum, job) => sum + bytesPerRow(job, job.field, sample), 0), file, runtime);
  const jobs = wanted.map((job) => ({
    ...job,
    store: job.type === 'number' || job.type === 'date' ? sharedFloats(rows) : sharedInts(rows),
  }));
  const { pieces, runs } = await readPieces(layout, jobs, userMarks, runtime);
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
  const { layout, names, chosenTypes, options } = request;
  const userMarks = userMarksOf(options);
  const codes = names.map((name, field) =>
    chosenTypes[field]
      ? undefined
      : decimalCodes(
          name,
          layout.sample.map((cells) => cells[field] ?? ''),
        ),
  );
  // Text in a grid is judged as in a comma-separated file, where `1.286` is seldom a thousand.
  const delimiter = isGrid(layout.rows) ? ',' : layout.rows.delimiter;
  const evidence = chosenTypes.map((chosenType, field): Evidence => ({
    ...evidenceFromSample(layout.sample, field, userMarks),
    chosenType: codes[field] === 'codes' ? 'category' : chosenType,
  }));
  const columns: ReadColumn[] = [];
  let unevenRows = 0;
  for (;;) {
    const readings = chooseReadings(evidence, delimiter, options);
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
      if (!read) return;
      const sampled = evidence[field].tally;
      if (type === 'text') Object.assign(read.tally, { codes: sampled.codes, longNumbers: sampled.longNumbers });
      const found = codes[field];
      columns[field] = { ...read, ...(found === 'codes' ? { holdsCodes: true } : { spellingPair: found }) };
    });
  }
}
