import type { ColumnType } from '#shared/table-info';
import { looksLikeFormula } from '../csv/csv-cell';
import { type Cell, classify, classifyStored, storedKind } from './cells/classify';
import type { DateOrder } from './cells/date';
import { BLANK, MARK, WORD } from './cells/kinds';
import { isMissingLabel, type UserMark } from './cells/missing';
import { type DecimalMark, numberValue } from './cells/number';
import { NOT_PLAIN, readPlainNumber } from './cells/plain-number';
import type { GridCell } from './grid';
import { addCell, addDistinct, addExample, emptyTally, FEW, type Tally } from './tally';

/** How a column's cells are to be parsed. */
export interface Reading {
  type: ColumnType;
  decimal: DecimalMark;
  dateOrder: DateOrder;
  percentAsFraction?: boolean;
}

/** A column to fill. `store` holds values; or for a category, codes; or for text, each cell's length in bytes. */
export interface ColumnJob extends Reading {
  field: number;
  store: Float64Array | Int32Array;
}

/** What a piece of a column held. A category's codes index the piece's own `labels` until the pieces are joined. */
export interface ColumnPiece {
  tally: Tally;
  labels?: { texts: string[]; counts: number[] };
  text?: Uint8Array;
}

interface Spelling {
  written: GridCell;
  cell: Cell;
  row: number;
  repeats: number;
  /** A value, or a code. */
  stored: number;
}

/** Enough for ten years of dates. With more spellings, as of timestamps, the cache costs more than it saves. */
const MOST_REMEMBERED = 4000;

const RECENT = 64;

/** A Map hashes each fresh string in full, which takes several times as long as this and one comparison. */
function quickHash(cell: GridCell): number {
  if (typeof cell !== 'string' || cell === '') return 0;
  return (cell.length + 5 * cell.charCodeAt(0) + 3 * cell.charCodeAt(cell.length - 1)) & (RECENT - 1);
}

function valueOf(cell: Cell, { type, decimal, dateOrder, percentAsFraction = false }: Reading): number {
  if (type === 'date') return cell.date?.time[dateOrder] ?? NaN;
  return cell.number ? numberValue(cell.number, decimal, percentAsFraction) : (cell.given ?? NaN);
}

/** Reads one column of one piece, a batch of rows at a time. Cells that are no plain number are judged once, and remembered. */
export class ColumnReader {
  private readonly tally = emptyTally();
  private readonly spellings = new Map<GridCell, Spelling>();
  /** The spelling last met for each `quickHash`. */
  private readonly recent = new Array<Spelling | undefined>(RECENT).fill(undefined);
  private readonly texts: Buffer[] = [];

  constructor(
    private readonly job: ColumnJob,
    private readonly userMarks: UserMark[],
  ) {}

  read(rows: GridCell[][], firstRow: number): void {
    const { type, store, field } = this.job;
    if (type === 'text') this.readText(rows, firstRow);
    else if (type === 'number') this.readNumbers(rows, firstRow);
    else for (let i = 0; i < rows.length; i++) store[firstRow + i] = this.lookUp(rows[i][field], firstRow + i);
  }

  finish(): ColumnPiece {
    const { tally, job } = this;
    const spellings = [...this.spellings.values()];
    for (const { cell, row, repeats } of spellings) if (repeats > 0) addCell(tally, cell, row, repeats);
    if (job.type === 'text') return { tally, text: new Uint8Array(Buffer.concat(this.texts)) };
    if (job.type !== 'category') return { tally };
    // Copied, since V8 keeps a whole batch of text alive for as long as any slice of it.
    const texts = structuredClone(spellings.map(({ cell }) => cell.text));
    return { tally, labels: { texts, counts: spellings.map(({ repeats }) => repeats + 1) } };
  }

  private lookUp(written: GridCell, row: number): number {
    const slot = quickHash(written);
    let known = this.recent[slot];
    if (known?.written !== written) known = this.recent[slot] = this.spellings.get(written);
    if (known) {
      known.repeats++;
      return known.stored;
    }
    const { job, spellings, userMarks } = this;
    const amongDates = job.type === 'date';
    const cell =
      typeof written === 'number'
        ? classifyStored(written, userMarks, amongDates)
        : classify(written.trim(), userMarks, amongDates);
    addCell(this.tally, cell, row, 1);
    const stored = job.type === 'category' ? spellings.size : valueOf(cell, job);
    if (job.type === 'category' || spellings.size < MOST_REMEMBERED)
      spellings.set(written, { written, cell, row, repeats: 0, stored });
    return stored;
  }

  private readNumbers(rows: GridCell[][], firstRow: number): void {
    const { field, decimal } = this.job;
    const values = this.job.store as Float64Array;
    const { counts, examples, numbers } = this.tally;
    const mark = decimal.charCodeAt(0);
    const markedNumbers = this.userMarks.map(({ key }) => Number(key)).filter(Number.isFinite);
    for (let i = 0, row = firstRow; i < rows.length; i++, row++) {
      const written = rows[i][field];
      const kind =
        typeof written === 'string' ? readPlainNumber(written, mark, values, row) : storedKind((values[row] = written));
      if (kind === NOT_PLAIN || (markedNumbers.length > 0 && markedNumbers.includes(values[row]))) {
        values[row] = this.lookUp(written, row);
        continue;
      }
      if (counts[kind]++ < 3) addExample(examples[kind], { row, text: String(written).trim() });
      if (numbers.length <= FEW) addDistinct(numbers, values[row]);
    }
  }

  private readText(rows: GridCell[][], firstRow: number): void {
    const { field, store } = this.job;
    const kept = rows.map((cells, i) => {
      const text = String(cells[field]).trim();
      const kind = text === '' ? BLANK : isMissingLabel(text, this.userMarks) ? MARK : WORD;
      this.tally.counts[kind]++;
      if (kind === MARK) addExample(this.tally.examples[MARK], { row: firstRow + i, text });
      if (looksLikeFormula(text)) this.tally.formulas++;
      return kind === WORD ? text : '';
    });
    const joined = kept.join('');
    const bytes = Buffer.from(joined);
    const isAscii = bytes.length === joined.length;
    kept.forEach((text, i) => (store[firstRow + i] = isAscii ? text.length : Buffer.byteLength(text)));
    this.texts.push(bytes);
  }
}
