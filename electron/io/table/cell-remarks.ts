import { problemFor } from '#shared/problem';
import type { Notice } from '#shared/table-info';
import { columnsNotice } from '#shared/wording/notices';
import type { CellRemarks } from './grid';
import type { ReadColumn } from './read-columns';

/** Notices of what the format said of cells within the table. A column whose cells have no value gets its question. */
export function applyRemarks(remarks: CellRemarks, columns: ReadColumn[], lines: Int32Array, file: string): Notice[] {
  if (remarks.size === 0) return [];
  const inTable = new Set(lines);
  return [...remarks].flatMap(([code, fields]) => {
    const found = columns.filter(({ column, field }) => {
      const own = (fields.get(field) ?? []).filter((line) => inTable.has(line));
      if (code === 'formulas-not-calculated' && own.length > 0)
        column.question = problemFor(code, { count: own.length }, { file, line: own[0], column: column.name });
      return own.length > 0;
    });
    return found.length > 0
      ? columnsNotice(
          code,
          found.map(({ column }) => column.name),
        )
      : [];
  });
}
