import { formatGroup, readableGroup, textWidth } from '../format';
import { nameShortener } from '../short-names';

const NAME_LETTERS = 30;
const LINE_LETTERS = 36;
const NAME_PIXELS = 230;
/** Two lines are set in smaller type. */
export const SMALL_TYPE = 0.92;

/** A generous guess, since a chart is defined where no text can be measured. */
export function pixels(text: string): number {
  const count = (letters: RegExp): number => text.match(letters)?.length ?? 0;
  return 6.8 * textWidth(text) + 1.6 * count(/\p{Lu}/gu) + 4 * count(/[MWmw@%→]/g) - 2.6 * count(/[fijlrt .,;:]/g);
}

/** Lines of at most `width` pixels, broken at spaces. */
export function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const longer = lines.length > 0 && `${lines.at(-1)} ${word}`;
    if (longer && pixels(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** For a tooltip or a text alternative, which have room for any likely name. */
export function wholeName(label: string): string {
  return formatGroup(label, 240);
}

/** A long label takes two lines, broken as near to its middle as a semicolon, or failing that a space, allows. */
function brokenInTwo(label: string, width: number): string[] {
  const name = readableGroup(label);
  if (textWidth(name) <= NAME_LETTERS && pixels(name) <= width) return [name];
  const offCentre = (place: number): number => Math.abs(place - name.length / 2);
  const breaks = [...name.matchAll(name.includes('; ') ? /(?<=;) /g : / /g)].map(({ index }) => index);
  const at = breaks.sort((a, b) => offCentre(a) - offCentre(b)).at(0);
  return at === undefined ? [name] : [name.slice(0, at), name.slice(at + 1)];
}

export function namePixels(lines: string[]): number {
  return Math.max(...lines.map(pixels)) * (lines.length > 1 ? SMALL_TYPE : 1);
}

/** Each name in one or two lines that fit the `room` beside a plot, and read like no other of them or of `others`. */
export function nameLines(names: string[], others: string[], room: number): string[][] {
  const width = Math.min(room, NAME_PIXELS);
  const inTwo = (name: string): string[] => brokenInTwo(name, width);
  const broken = names.map(inTwo);
  if (broken.every((lines) => namePixels(lines) <= width && lines.every((line) => textWidth(line) <= LINE_LETTERS)))
    return broken.map((lines) => lines.map((line) => formatGroup(line)));
  const everyLine = [...new Set([...others.flatMap(inTwo), ...broken.flat()])];
  for (let letters = LINE_LETTERS; ; letters -= 2) {
    const shorten = nameShortener(everyLine, letters);
    const short = broken.map((lines) => lines.map(shorten));
    if (letters <= LINE_LETTERS / 2 || short.every((lines) => namePixels(lines) <= width)) return short;
  }
}
