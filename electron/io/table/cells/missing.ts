import type { ImportOptions } from '#shared/analysis/import';
import { foldLabel } from '#shared/names';

const IN_ANY_COLUMN = new Set(['na', 'n/a', 'null', '?', '#n/a']);

const AMONG_VALUES = new Set([
  ...['nan', '-nan', 'nat', '<na>', 'n.a.', '\\n', '.', '..', '-', '--', '–', '—', '−'],
  // A spreadsheet's errors, in English, then as German, French and Spanish Excel write them.
  ...['#div/0!', '#value!', '#ref!', '#name?', '#num!', '#null!', '#spill!', '#calc!'],
  ...['#nv', '#wert!', '#zahl!', '#bezug!', '#valeur!', '#nombre!', '#n/d', '#¡div/0!', '#¡valor!'],
]);

/** A cell's text that the user has explained: as missing, as a level that only looks missing, or as a number. */
export interface UserMark {
  key: string;
  means: 'missing' | 'level' | number;
}

/** `-99.9` and `-99.90` are one mark, as are `< 0,1` and `<0,1`. */
function markKey(text: string): string {
  return foldLabel(text)
    .replace(/^(-?\d+\.\d*[1-9])0+$/, '$1')
    .replace(/^([<>≤≥]=?) /, '$1');
}

/** The user's own marks, as the functions below take them. */
export function userMarksOf({ missing = [], notMissing = [], wordValues = {} }: ImportOptions): UserMark[] {
  return [
    ...missing.map((text): UserMark => ({ key: markKey(text), means: 'missing' })),
    ...notMissing.map((text): UserMark => ({ key: markKey(text), means: 'level' })),
    ...Object.entries(wordValues).map(([text, means]) => ({ key: markKey(text), means })),
  ].filter(({ key }) => key !== '');
}

export function meaningOf(cell: string, userMarks: UserMark[]): UserMark['means'] | undefined {
  if (userMarks.length === 0) return undefined;
  const wanted = markKey(cell);
  return userMarks.find(({ key }) => key === wanted)?.means;
}

/** `Na` is sodium. */
function isUsualMark(cell: string): boolean {
  return cell === '' || (cell.length <= 4 && cell !== 'Na' && IN_ANY_COLUMN.has(cell.toLowerCase()));
}

/** Whether a trimmed cell is missing in a text column, where `None` and `-` are levels. */
export function isMissingLabel(cell: string, userMarks: UserMark[]): boolean {
  const meaning = meaningOf(cell, userMarks);
  return meaning === 'missing' || (meaning !== 'level' && isUsualMark(cell));
}

/** Whether a trimmed cell is missing among numbers or dates. */
export function isMissingValue(cell: string, userMarks: UserMark[]): boolean {
  return isUsualMark(cell) || AMONG_VALUES.has(cell.toLowerCase()) || meaningOf(cell, userMarks) === 'missing';
}
