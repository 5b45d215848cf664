import type { ImportOptions } from '#shared/analysis/import';
import { foldLabel } from '#shared/names';

const IN_ANY_COLUMN = new Set(['na', 'n/a', 'null', '?', '#n/a']);

const AMONG_VALUES = new Set([
  ...['nan', '-nan', 'nat', '<na>', 'n.a.', '\\n', '.', '..', '-', '--', '–', '—', '−'],
  // A spreadsheet's errors, in English, then as German, French and Spanish Excel write them.
  ...['#div/0!', '#value!', '#ref!', '#name?', '#num!', '#null!'],
  ...['#nv', '#wert!', '#zahl!', '#bezug!', '#valeur!', '#nombre!', '#n/d', '#¡div/0!', '#¡valor!'],
]);

/** The user's own marks, as the functions below take them. */
export function userMarksOf(options: ImportOptions): string[] {
  return (options.missing ?? []).map(foldLabel).filter((mark) => mark !== '');
}

/** Whether a trimmed cell is missing in a text column, where `None` and `-` are levels. `Na` is sodium. */
export function isMissingLabel(cell: string, userMarks: string[]): boolean {
  if (cell === '' || (cell.length <= 4 && cell !== 'Na' && IN_ANY_COLUMN.has(cell.toLowerCase()))) return true;
  return userMarks.length > 0 && userMarks.includes(foldLabel(cell));
}

/** Whether a trimmed cell is missing among numbers or dates. */
export function isMissingValue(cell: string, userMarks: string[]): boolean {
  return isMissingLabel(cell, userMarks) || AMONG_VALUES.has(cell.toLowerCase());
}
