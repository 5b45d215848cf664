import { countOf } from '#shared/format';
import type { Notice } from '#shared/table-info';
import { columnsNotice } from './column-notices';
import type { StoredTable } from './grid';
import type { ReadColumn } from './read-columns';

/** Notices of what the format said of cells within the table. A column whose cells have no value gets its question. */
export function applyRemarks(
  remarks: StoredTable['remarks'],
  columns: ReadColumn[],
  lines: Int32Array,
  file: string,
): Notice[] {
  if (remarks.size === 0) return [];
  const inTable = new Set(lines);
  return [...remarks].flatMap(([{ code, says, question }, fields]) => {
    const found = columns.filter(({ column, field }) => {
      const own = (fields.get(field) ?? []).filter((line) => inTable.has(line));
      if (question && own.length > 0) {
        const message = `Column "${column.name}" ${question.finding}: ${countOf(own.length, 'cell')}, from line ${own[0]}.`;
        column.question = { code, message, remedy: question.remedy, file, line: own[0], column: column.name };
      }
      return own.length > 0;
    });
    return found.length > 0 ? columnsNotice(code, says, found) : [];
  });
}
