import { foldLabel, foldName } from '#shared/names';
import { sharedBytes, sharedFloats, sharedInts } from '../stats/shared-arrays';
import { asCategories, findColumn, labelAt, missingRows } from './columns';
import type { CategoryColumn, Column, Table, TextColumn } from './table';

/** One file's share of a stacked column. `column` is absent if the file has no value in it. */
interface Piece {
  start: number;
  rows: number;
  column?: Column;
}

function stackCategories(name: string, pieces: Piece[], rows: number): CategoryColumn {
  const codes = sharedInts(rows).fill(-1);
  const levels: string[] = [];
  const known = new Map<string, number>();
  for (const { start, column } of pieces) {
    if (!column) continue;
    const own = asCategories(column);
    const stacked = own.levels.map((level) => {
      const folded = foldLabel(level);
      if (!known.has(folded)) known.set(folded, levels.push(level) - 1);
      return known.get(folded) as number;
    });
    own.codes.forEach((code, row) => (codes[start + row] = stacked[code] ?? -1));
  }
  return { name, type: 'category', codes, levels };
}

function stackText(name: string, pieces: Piece[], rows: number): TextColumn {
  const utf8 = new TextEncoder();
  const offsets = new Uint32Array(sharedInts(rows + 1).buffer);
  const runs = pieces.map(({ start, rows: count, column }) => {
    const cells = Array.from({ length: count }, (_, row) => utf8.encode((column && labelAt(column, row)) ?? ''));
    cells.forEach(({ length }, row) => (offsets[start + row + 1] = offsets[start + row] + length));
    const run = new Uint8Array(offsets[start + count] - offsets[start]);
    cells.forEach((cell, row) => run.set(cell, offsets[start + row] - offsets[start]));
    return run;
  });
  const bytes = sharedBytes(offsets[rows]);
  runs.forEach((run, piece) => bytes.set(run, offsets[pieces[piece].start]));
  return { name, type: 'text', bytes, offsets };
}

/** A column that the files read as different types becomes labels. */
function stackColumn(name: string, pieces: Piece[], rows: number): Column {
  const types = new Set(pieces.flatMap(({ column }) => column?.type ?? []));
  const [type = 'number'] = types;
  if (types.has('text')) return stackText(name, pieces, rows);
  if (types.size > 1 || type === 'category' || type === 'text') return stackCategories(name, pieces, rows);
  const values = sharedFloats(rows).fill(NaN);
  for (const { start, column } of pieces) if (column && 'values' in column) values.set(column.values, start);
  return { name, type, values };
}

/** The tables one under another, their columns matched by name. A column that a table lacks is missing in its rows. */
export function stackTables(tables: Table[], file: string): Table {
  let rows = 0;
  const parts = tables.map((table) => ({ file: table.file, start: (rows += table.rows) - table.rows }));
  const lines = sharedInts(rows);
  tables.forEach((table, part) => lines.set(table.lines, parts[part].start));
  const seen = new Set<string>();
  const names = tables
    .flatMap(({ columns }) => columns.map(({ name }) => name))
    .filter((name) => !seen.has(foldName(name)) && seen.add(foldName(name)));
  const columns = names.map((name) => {
    const found = tables.map((table) => findColumn(table, name));
    const pieces = tables.map(({ rows: count }, part) => {
      const column = found[part];
      const isBlank = !column || missingRows(column).length === count;
      return { start: parts[part].start, rows: count, column: isBlank ? undefined : column };
    });
    const asked = found.findIndex((column) => column?.question);
    return {
      ...stackColumn(name, pieces, rows),
      ...(found.some((column) => column?.idLike) && { idLike: true }),
      ...(asked >= 0 && { question: { file: tables[asked].file, ...found[asked]!.question! } }),
    };
  });
  return { file, rows, columns, lines, parts };
}
