import { distance } from 'fastest-levenshtein';

/** What two spellings of one name, level, label or role share: spacing, letter case and Unicode form don't count. */
export function foldName(name: string): string {
  return name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();
}

const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,14})([.,]\d+)?$/;

/** A whole number written with decimals. `250.00` is left out, as it is a diagnosis code other than `250.0`. */
const PADDED_WHOLE = /^(?!\d{3}\.00$)(.+)\.0+$/;

/** As `foldName`, and `1`, `1.0` and `1,0` are one label. Codes stay apart: `007` from `7`, `250.10` from `250.1`. */
export function foldLabel(label: string): string {
  const folded = foldName(label);
  return PLAIN_NUMBER.test(folded) ? folded.replace(',', '.').replace(PADDED_WHOLE, '$1') : folded;
}

/** The most of a name that may differ in a slip of typing: two letters of five, but not two of three. */
const MOST_MISTYPED = 0.4;

const wordsOf = (name: string): string => (foldName(name.slice(0, 100)).match(/[\p{L}\p{N}]+/gu) ?? []).join(' ');

/** From 0 to 1. A name with words added, such as `bmi_kg_m2` for `bmi`, is just near enough. */
function unlikeness(a: string, b: string): number {
  const [shorter, longer] = [wordsOf(a), wordsOf(b)].sort((x, y) => x.length - y.length);
  if (shorter === '') return 1;
  // Two swapped letters are two edits, but one slip.
  const swapped = [...shorter].sort().join('') === [...longer].sort().join('');
  const mistyped = distance(shorter, longer) / (swapped ? 2 : 1) / longer.length;
  return ` ${longer} `.includes(` ${shorter} `) ? Math.min(mistyped, MOST_MISTYPED) : mistyped;
}

/** The known name most like a mistyped or changed one, if any is really like it. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const gaps = known.map((candidate) => unlikeness(name, candidate));
  return known[gaps.indexOf(Math.min(MOST_MISTYPED, ...gaps))];
}

/** The start of a remedy: a question and a space, or nothing. */
export function didYouMean(name: string, known: readonly string[]): string {
  const nearest = nearestName(name, known);
  return nearest === undefined ? '' : `Did you mean "${nearest}"? `;
}
