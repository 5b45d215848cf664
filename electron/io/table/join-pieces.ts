import { foldLabel } from '#shared/names';
import { sharedBytes, sharedInts } from '../../engine/stats/shared-arrays';
import type { CategoryColumn, TextColumn } from '../../engine/data/table';
import { isMissingLabel, type UserMark } from './cells/missing';
import type { ColumnPiece } from './column-reader';

interface Level {
  key: string;
  /** Its value, if it is a plain number. */
  value: number;
  spelling: string;
  count: number;
  code: number;
}

/** Numbers by value, then text by its folded form: no locale or spelling changes the order. */
function compareLevels(a: Level, b: Level): number {
  const order = Number(Number.isNaN(a.value)) - Number(Number.isNaN(b.value)) || a.value - b.value;
  return order || (a.key < b.key ? -1 : 1);
}

function countSpellings(pieces: ColumnPiece[], most: number): Map<string, number> | undefined {
  const counts = new Map<string, number>();
  for (const { labels } of pieces) {
    labels?.texts.forEach((text, code) => counts.set(text, (counts.get(text) ?? 0) + labels.counts[code]));
    if (counts.size > most) return undefined;
  }
  return counts;
}

export interface JoinedCategory extends Pick<CategoryColumn, 'codes' | 'levels'> {
  /** Spellings that gave way to a commoner one. */
  respelled: number;
}

/** Beyond this a dictionary costs more than the text itself. */
const MOST_SPELLINGS = 1_000_000;

/** Turns each piece's own codes into the column's, in place. Undefined if there are too many levels to hold. */
export function joinCategory(
  codes: Int32Array,
  pieces: ColumnPiece[],
  runs: [number, number][],
  userMarks: UserMark[],
): JoinedCategory | undefined {
  const counts = countSpellings(pieces, MOST_SPELLINGS);
  if (!counts) return undefined;
  const byKey = new Map<string, Level>();
  const bySpelling = new Map<string, Level>();
  for (const [spelling, count] of counts) {
    if (isMissingLabel(spelling, userMarks)) continue;
    const key = foldLabel(spelling);
    const level = byKey.get(key) ?? {
      key,
      value: /^-?\d+(\.\d+)?$/.test(key) ? Number(key) : NaN,
      spelling,
      count,
      code: 0,
    };
    if (count > level.count) Object.assign(level, { spelling, count });
    byKey.set(key, level);
    bySpelling.set(spelling, level);
  }
  const levels = [...byKey.values()].sort(compareLevels);
  levels.forEach((level, code) => (level.code = code));
  runs.forEach(([first, end], piece) => {
    const joined = Int32Array.from(pieces[piece].labels?.texts ?? [], (text) => bySpelling.get(text)?.code ?? -1);
    for (let row = first; row < end; row++) codes[row] = joined[codes[row]];
  });
  return { codes, levels: levels.map(({ spelling }) => spelling), respelled: bySpelling.size - levels.length };
}

export function joinText(lengths: Int32Array, pieces: ColumnPiece[]): Pick<TextColumn, 'bytes' | 'offsets'> {
  const offsets = new Uint32Array(sharedInts(lengths.length + 1).buffer);
  for (let row = 0; row < lengths.length; row++) offsets[row + 1] = offsets[row] + lengths[row];
  const bytes = sharedBytes(offsets[lengths.length]);
  let length = 0;
  for (const { text = [] } of pieces) {
    bytes.set(text, length);
    length += text.length;
  }
  return { bytes, offsets };
}
