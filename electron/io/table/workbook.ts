import Papa from 'papaparse';
import readXlsxFile from 'read-excel-file/universal';
import type { ImportOptions } from '#shared/analysis/import';
import { foldName } from '#shared/names';
import { refuse } from '#shared/problem';
import type { Runtime } from '../../engine/runtime';
import { dateLabel } from '../../engine/table/columns';
import { listed } from '../phrases';
import type { FileText } from './file-text';
import { heldText } from './text-source';
import { sharedUtf8 } from './utf8';
import { checkedWorkbook, refuseDamaged } from './workbook-limits';

function cellText(cell: unknown, decimal: string): string {
  if (typeof cell === 'number') return String(cell).replace('.', decimal);
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  // A time of day is stored as a fraction, which lands a hair off the second.
  if (cell instanceof Date)
    return Number.isNaN(cell.getTime()) ? '#NUM!' : dateLabel(Math.round(cell.getTime() / 1000) * 1000);
  return typeof cell === 'string' ? cell : '';
}

function isFraction(cell: unknown): boolean {
  return typeof cell === 'number' && !Number.isInteger(cell);
}

/** A sheet as comma-separated text, so that the rules for text files are its rules too. */
export async function readWorkbook(
  zip: Uint8Array,
  file: string,
  options: ImportOptions,
  runtime: Runtime,
): Promise<Omit<FileText, 'sha256'>> {
  const checked = checkedWorkbook(zip, file, runtime);
  const workbook = await readXlsxFile(new Blob([checked])).catch(() => refuseDamaged(file));
  const sheets = workbook.map(({ sheet }) => sheet);
  const wanted = options.sheet;
  const chosen = workbook.find(({ sheet }) => wanted === undefined || foldName(sheet) === foldName(wanted));
  if (!chosen?.data?.length) {
    const others = workbook.filter(({ data }) => data?.length).map(({ sheet }) => sheet);
    refuse({
      code: chosen ? 'empty-file' : 'unknown-sheet',
      message: chosen ? `The sheet "${chosen.sheet}" of ${file} is empty.` : `${file} has no sheet "${wanted ?? ''}".`,
      remedy:
        others.length > 0 ? `Set import.sheet to one that holds cells: ${listed(others)}.` : 'Choose another file.',
      key: 'import.sheet',
      file,
      fixes: others
        .slice(0, 10)
        .map((sheet) => ({ label: `Read "${sheet}"`, settings: { import: { ...options, sheet } } })),
    });
  }
  const mark = options.decimal ?? '.';
  const rows = chosen.data.map((cells) => `${Papa.unparse([cells.map((cell) => cellText(cell, mark))])}\n`);
  // True numbers were just written with this mark, so no text cell may outvote it.
  const decimal = chosen.data.some((cells) => cells.some(isFraction)) ? mark : undefined;
  return {
    source: heldText(sharedUtf8([...rows, '\n'])),
    dialect: { format: 'xlsx', sheet: chosen.sheet, sheets, decimal },
  };
}
