import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serialRuntime } from '#electron/engine/runtime';
import { labelAt } from '#electron/engine/data/columns';
import { readTable } from '#electron/io/table/read-table';
import { attempt, type Problem } from '#shared/problem';

export function newFolder() {
  return mkdtempSync(join(process.env.TEST_FOLDER, 'case-'));
}

export function fileWith(content, name = 'data.csv') {
  const path = join(newFolder(), name);
  writeFileSync(path, content);
  return path;
}

export function load(content, options = {}, like?) {
  return readTable(fileWith(content), options, serialRuntime(), like);
}

/** Each column's values by name: numbers as numbers, dates as ISO text, and null for missing. */
export function valuesOf({ table }) {
  const cell = (column, row) => {
    const label = labelAt(column, row);
    return label !== null && column.type === 'number' ? column.values[row] : label;
  };
  return Object.fromEntries(
    table.columns.map((column) => [column.name, Array.from({ length: table.rows }, (_, row) => cell(column, row))]),
  );
}

/** The problem with which a promise, or a function, is refused. */
export async function refusal(work): Promise<Problem> {
  const outcome = await attempt(typeof work === 'function' ? work : () => work);
  if (outcome.ok) throw new Error('Nothing was refused.');
  return outcome.problem;
}
