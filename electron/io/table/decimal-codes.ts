import { foldLabel } from '#shared/names';
import { phraseOf } from '../../engine/data/name-words';
import { FEW } from './tally';

/** Two spellings of one number, such as `250.1` and `250.10`. */
export type SpellingPair = [string, string];

const CODE_NAME = /\b(dx|diag\w*|icd\w*|proc(edure)?|codes?|version|section|item)\d*\b/;
const FRACTION = /^\d+[.,](\d+)$/;

function spellingPairIn(fractions: string[]): SpellingPair | undefined {
  const spellings = new Set(fractions);
  const longer = [...spellings].find(
    (cell) =>
      cell.endsWith('0') && spellings.has(cell.slice(0, -1)) && foldLabel(cell) !== foldLabel(cell.slice(0, -1)),
  );
  return longer === undefined ? undefined : [longer.slice(0, -1), longer];
}

/**
 * Whether sampled cells that look like decimals are codes, in which a last zero counts. They are if the column's name
 * says so too. If it doesn't, but a few values repeat and two differ only by that zero, the user must say.
 */
export function decimalCodes(name: string, cells: string[]): 'codes' | SpellingPair | undefined {
  const fractions = cells.filter((cell) => FRACTION.test(cell));
  if (!fractions.some((cell) => cell.endsWith('0'))) return undefined;
  const spellingPair = spellingPairIn(fractions);
  if (CODE_NAME.test(phraseOf({ name }))) {
    const places = new Set(fractions.map((cell) => FRACTION.exec(cell)?.[1].length));
    if (spellingPair || (places.size > 1 && fractions.some((cell) => /[.,]\d+0$/.test(cell)))) return 'codes';
  }
  const distinct = new Set(cells).size;
  return distinct <= FEW && fractions.length >= 3 * distinct ? spellingPair : undefined;
}
