import { createHash } from 'node:crypto';
import Papa from 'papaparse';
import { countOf } from '#shared/format';
import { LIMITS } from '#shared/limits';
import { refuse } from '#shared/problem';
import { findColumn } from '../../engine/data/columns';
import { stackTables } from '../../engine/data/stack';
import type { Table } from '../../engine/data/table';
import { sharedInts } from '../../engine/stats/shared-arrays';
import { readNumber } from './cells/number';
import type { LoadedTable } from './loaded-table';
import type { Records } from './records';
import type { Segment } from './segments';
import { cellsOfRun } from './split-cells';
import { sharedUtf8 } from './utf8';

const SEGMENT_ROWS = 2000;

/** A number with a decimal comma as one with a point: every digit and the unit stay. */
function withPoint(cell: string): string {
  const number = readNumber(cell);
  const bare = number?.bare[','];
  return number && bare !== undefined ? `${bare} ${number.symbol}`.trim() : cell;
}

/** The files' own cells in one dialect and one order of columns, for an export to copy from. */
function stackedRecords(parts: LoadedTable[], stacked: Table): Records {
  const starts = sharedInts(stacked.rows + 1);
  const segments: Segment[] = [];
  let row = 0;
  for (const { table, source, dialect } of parts) {
    const columns = stacked.columns.map(({ name }) => source.columns[table.columns.indexOf(findColumn(table, name)!)]);
    for (let first = 0; first < table.rows; first += SEGMENT_ROWS) {
      const start = starts[row];
      const texts = cellsOfRun(source.records, first, Math.min(table.rows, first + SEGMENT_ROWS)).map((cells) => {
        const own = columns.map((column) => {
          const cell = (column && cells[column.field]?.trim()) ?? '';
          return column?.holdsNumbers && dialect.decimal === ',' ? withPoint(cell) : cell;
        });
        const text = `${Papa.unparse([own])}\n`;
        starts[row + 1] = starts[row] + Buffer.byteLength(text);
        row++;
        return text;
      });
      segments.push({ start, end: starts[row], stored: sharedUtf8(texts) });
    }
  }
  return { segments, delimiter: ',', starts, lines: stacked.lines };
}

/** What stands for several files where there is room for one: a name, and the hash of their hashes, in order. */
export function stackIdentity(files: { file: string; sha256: string }[]): { file: string; sha256: string } {
  const [{ file, sha256 }, ...others] = files;
  if (others.length === 0) return { file, sha256 };
  return {
    file: `${file} and ${countOf(others.length, 'more file')}`,
    sha256: createHash('sha256')
      .update(files.map((each) => each.sha256).join(''))
      .digest('hex'),
  };
}

/** Several tables as one, in the order given. Each was read by itself, so they may differ in format and dialect. */
export function stackLoaded(parts: LoadedTable[]): LoadedTable {
  if (parts.length === 1) return parts[0];
  const tables = parts.map(({ table }) => table);
  if (tables.reduce((sum, { rows }) => sum + rows, 0) > LIMITS.rows) refuse('too-many-rows/stack', {});
  const { file, sha256 } = stackIdentity(parts.map((part) => ({ file: part.table.file, sha256: part.sha256 })));
  const table = stackTables(tables, file);
  let records: Records | undefined;
  const written = (): Records => (records ??= stackedRecords(parts, table));
  return {
    table,
    sha256,
    dialect: { format: 'text', delimiter: ',', decimal: '.', headerRow: 1 },
    notices: [],
    parts,
    get written(): Records {
      return written();
    },
    source: {
      get records(): Records {
        return written();
      },
      columns: table.columns.map(({ type, question }, field) => ({
        field,
        holdsNumbers: type === 'number' && question?.key !== 'import.decimal',
      })),
      verbatim: false,
    },
  };
}
