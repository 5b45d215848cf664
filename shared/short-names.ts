import { formatName, leading, readableGroup, textWidth, withoutControls, withoutMiddle } from './format';

/** Gives the short form of any of the names that it was made for. */
export type Shortener = (name: string) => string;

/** Below this width there is no room to show where names differ. */
const LEAST_WIDTH = 6;
/** How much of the width may go to the part that differs. */
const CORE_SHARE = 0.6;
const WORD_LETTER = /[\p{L}\p{N}]/u;

/** How many letters all the names begin with, less the start of a word in which they part, up to `slack` letters. */
function sharedStart(names: string[][], slack: number): number {
  const [first] = names;
  let shared = 0;
  while (shared < first.length && names.every((name) => name[shared] === first[shared])) shared++;
  const wordStart = first.slice(0, shared).findLastIndex((letter) => !WORD_LETTER.test(letter)) + 1;
  return Math.max(wordStart, shared - Math.floor(slack));
}

function startOf(letters: string[], width: number): string[] {
  return textWidth(letters.join('')) <= width ? letters : [...leading(letters, width - 1), '…'];
}

/** Names that would be cut alike keep the part in which they differ, and lose more of what they share. */
function aroundDifference(names: string[], width: number): string[] {
  const letters = names.map((name) => [...name]);
  const start = sharedStart(letters, width / 4);
  const backwards = letters.map((name) => name.slice(start).reverse());
  const end = sharedStart(backwards, width / 4);
  if (start + end === 0) return names.map((name) => withoutMiddle(name, width));
  const cores = letters.map((name) => name.slice(start, name.length - end).join(''));
  const widest = cores.reduce((most, core) => Math.max(most, textWidth(core)), 0);
  const room = width - Math.min(widest, Math.floor(CORE_SHARE * width));
  const tail = startOf(backwards[0].slice(0, end), Math.floor(room / 3)).toReversed();
  const head = startOf(letters[0].slice(0, start), room - textWidth(tail.join('')));
  const [before, after] = [head.join(''), tail.join('')];
  return cutApart(cores, width - textWidth(before + after)).map((core) => before + core + after);
}

/** The places of the texts that read like another, in sets. */
function lookalikes(texts: string[]): number[][] {
  const placesOf = new Map(texts.map((text): [string, number[]] => [text, []]));
  texts.forEach((text, place) => placesOf.get(text)!.push(place));
  return [...placesOf.values()].filter((places) => places.length > 1);
}

function cutApart(names: string[], width: number): string[] {
  const short = names.map((name) => withoutMiddle(name, width));
  if (width < LEAST_WIDTH) return short;
  for (const places of lookalikes(short)) {
    const alike = places.map((place) => names[place]);
    if (new Set(alike).size > 1) aroundDifference(alike, width).forEach((name, i) => (short[places[i]] = name));
  }
  return short;
}

/** As `formatName`, but no two of the names come out alike. Those that no cut tells apart are numbered. */
export function nameShortener(names: readonly string[], width: number): Shortener {
  const distinct = [...new Set(names)];
  const short = cutApart(distinct.map(withoutControls), width);
  lookalikes(short)
    .flat()
    .forEach((place, index) => {
      const number = ` [${index + 1}]`;
      short[place] = withoutMiddle(short[place], Math.max(1, width - number.length)) + number;
    });
  const byName = new Map(distinct.map((name, place) => [name, formatName(short[place], Infinity)]));
  return (name) => byName.get(name) ?? formatName(name, width);
}

/** The same for groups' labels, as `formatGroup` writes them. */
export function groupShortener(groups: readonly { label: string }[], width: number): Shortener {
  const shorten = nameShortener(
    groups.map(({ label }) => readableGroup(label)),
    width,
  );
  return (label) => shorten(readableGroup(label));
}
