import type { Column, Table } from '#electron/engine/data/table';

function columnOf(name, cells): Column {
  if (!cells.some((cell) => typeof cell === 'string')) {
    return { name, type: 'number', values: Float64Array.from(cells, (cell) => (cell ?? NaN) as number) };
  }
  const levels = [...new Set<string>(cells.filter((cell) => cell !== null))].sort();
  const codes = new Map(levels.map((level, code) => [level, code]));
  return { name, type: 'category', levels, codes: Int32Array.from(cells, (cell) => codes.get(cell as string) ?? -1) };
}

/** A table from records of numbers, strings and nulls. */
export function tableOf(records): Table {
  return {
    file: 'data.csv',
    rows: records.length,
    lines: Int32Array.from(records, (_, row) => row + 2),
    columns: Object.keys(records[0]).map((name) =>
      columnOf(
        name,
        records.map((record) => record[name]),
      ),
    ),
  };
}
