import type { CsvStyle } from '#shared/session';
import { labelAt } from '../../engine/data/columns';
import type { Column } from '../../engine/data/table';
import type { ParallelTask } from '../../engine/runtime';
import type { Rows } from '../../engine/stats/rows';
import { isMissingValue } from '../table/cells/missing';
import { type DecimalMark, isCurrency, readNumber } from '../table/cells/number';
import { joinedCells, type JoinedText } from '../table/written-cells';
import type { TableSource } from '../table/loaded-table';
import { bytesOf } from '../table/segments';
import { cellsOfRun } from '../table/split-cells';
import { asBuffer, CR, LF } from '../table/utf8';
import { ByteWriter, wordsOf } from './byte-writer';
import { looksLikeFormula, STYLES, textCell } from './csv-cell';

export interface WriteRequest {
  source: TableSource;
  decimal: DecimalMark;
  rows: Rows;
  /** Both aligned with `rows`. */
  joined: JoinedText[];
  results: Column[];
  style: CsvStyle;
  /** Shared memory to write into, for as long as the rows fit. */
  room: Uint8Array;
}

type CellWriter = (place: number) => void;

const BARE = { '.': /^-?\d+(\.\d+)?$/, ',': /^-?\d+(,\d+)?$/ };

/** Every digit as it was written, with the style's decimal mark and no thousands separator or currency. */
function respell(cell: string, decimal: DecimalMark, style: CsvStyle): string {
  const mark = STYLES[style].decimal;
  if (BARE[decimal].test(cell)) return decimal === mark ? cell : cell.replace(decimal, mark);
  const number = readNumber(cell);
  const bare = number?.bare[decimal];
  if (number && bare !== undefined) {
    const unit = isCurrency(number.symbol) ? '' : number.symbol;
    return bare.replace('.', mark) + (unit === '' || unit === '%' ? unit : ` ${unit}`);
  }
  return looksLikeFormula(cell) && isMissingValue(cell, []) ? '' : textCell(cell, style);
}

function inStyle(
  cells: string[],
  { columns, decimal }: Pick<JoinedText, 'columns' | 'decimal'>,
  style: CsvStyle,
): string {
  return cells
    .map((cell, place) => (columns[place].holdsNumbers ? respell(cell, decimal, style) : textCell(cell, style)))
    .join(STYLES[style].delimiter);
}

function joinedWriter(text: JoinedText, style: CsvStyle, out: ByteWriter): CellWriter {
  const cells = joinedCells(text);
  return (place) => out.text(inStyle(cells[place], text, style));
}

function inputWriter({ source, decimal, rows, style }: WriteRequest, out: ByteWriter): CellWriter {
  const { records, columns } = source;
  // The input may hold `-Inf` too, so for Excel every cell is looked at.
  const verbatim = source.verbatim && !STYLES[style].forExcel;
  const { segments, starts } = records;
  const { delimiter } = STYLES[style];
  const isInStyle = records.delimiter === delimiter && decimal === STYLES[style].decimal;
  const separator = records.delimiter.charCodeAt(0);
  const marks = Int16Array.from(columns, ({ holdsNumbers }) => (holdsNumbers ? decimal.charCodeAt(0) : -1));
  const rewrite = (row: number): void => {
    const [cells] = cellsOfRun(records, row, row + 1);
    const own = columns.map(({ field }) => cells[field]?.trim() ?? '');
    out.text(inStyle(own, { columns, decimal }, style));
  };
  let next = 0;
  let segment = { start: 0, end: 0 };
  let bytes: Uint8Array;
  let words: DataView;
  return (place) => {
    const row = rows[place];
    if (starts[row] >= segment.end) {
      while (segments[next].end <= starts[row]) next++;
      segment = segments[next];
      bytes = bytesOf(segments[next]);
      words = wordsOf(bytes);
    }
    const start = starts[row] - segment.start;
    const lineEnd = starts[row + 1] - segment.start - 1;
    const end = bytes[lineEnd - 1] === CR ? lineEnd - 1 : lineEnd;
    if (verbatim && isInStyle) out.copy(words, start, end);
    else if (!verbatim || !out.restyle(bytes, start, end, separator, marks)) rewrite(row);
  };
}

function resultWriter(column: Column, style: CsvStyle, out: ByteWriter): CellWriter {
  if (column.type === 'category') {
    const { codes } = column;
    const cells = column.levels.map((level) => wordsOf(Buffer.from(textCell(level, style))));
    return (place) => {
      if (codes[place] >= 0) out.copy(cells[codes[place]], 0, cells[codes[place]].byteLength);
    };
  }
  if (column.type === 'number') return (place) => out.number(column.values[place]);
  return (place) => out.text(textCell(labelAt(column, place) ?? '', style));
}

function writePiece(request: WriteRequest): Uint8Array {
  const { rows, joined, results, style, room } = request;
  const out = new ByteWriter(asBuffer(room), style);
  const writers = [
    inputWriter(request, out),
    ...joined.filter(({ columns }) => columns.length > 0).map((text) => joinedWriter(text, style, out)),
    ...results.map((column) => resultWriter(column, style, out)),
  ];
  const separator = STYLES[style].delimiter.charCodeAt(0);
  for (let place = 0; place < rows.length; place++) {
    out.number(rows[place] + 1);
    for (const write of writers) {
      out.byte(separator);
      write(place);
    }
    out.byte(LF);
  }
  return out.written();
}

export const writePieceTask: ParallelTask<WriteRequest, Uint8Array> = { name: 'write-piece', run: writePiece };
