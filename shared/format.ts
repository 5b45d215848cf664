import { eastAsianWidth } from 'get-east-asian-width';
import type { Range } from './results/figures';

// Nothing here uses Intl: a figure must read the same on every machine, and loading it slows the command's start.

type Figure = number | null | undefined;

/** Stands for a figure that does not exist. */
export const NO_FIGURE = '–';

function isFigure(value: Figure): value is number {
  return typeof value === 'number' && !Number.isNaN(value);
}

function withSeparators(digits: string): string {
  return digits.replace(/\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ',')).replace(/^-/, '−');
}

/** Adds decimals for as long as rounding would carry the value onto, or across, one of the marks. */
function fixedClearOf(value: number, decimals: number, marks: readonly number[]): string {
  const side = (x: number, mark: number): number => (Math.abs(x - mark) < 1e-10 ? 0 : Math.sign(x - mark));
  const text = value.toFixed(decimals);
  const misleads = marks.some((mark) => side(Number(text), mark) !== side(value, mark));
  return misleads && decimals < 10 ? fixedClearOf(value, decimals + 1, marks) : text;
}

export function formatCount(count: Figure): string {
  return isFigure(count) ? withSeparators(count.toFixed(0)) : NO_FIGURE;
}

/** `1 row`, `2,000 rows` */
export function countOf(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

/** One decimal, and more where one would make a share look like none, all, or one of the `marks` it is judged by. */
export function formatPercent(share: Figure, marks: readonly number[] = []): string {
  if (!isFigure(share)) return NO_FIGURE;
  const percentMarks = [0, 1, ...marks].map((mark) => 100 * mark);
  return `${withSeparators(fixedClearOf(100 * share, 1, percentMarks))}%`;
}

/** A share that somebody chose, such as a target: every digit, and no others. */
export function formatExactPercent(share: number): string {
  return `${Number((100 * share).toFixed(10))}%`;
}

/** `88.6–91.5%` */
export function formatPercentRange(range: Range | null | undefined, marks: readonly number[] = []): string {
  return range ? `${formatPercent(range[0], marks).slice(0, -1)}–${formatPercent(range[1], marks)}` : NO_FIGURE;
}

/** Three significant digits unless told otherwise; whole digits are never dropped. */
export function formatNumber(value: Figure, significant: number = 3): string {
  if (!isFigure(value)) return NO_FIGURE;
  if (!Number.isFinite(value)) return value > 0 ? '∞' : '−∞';
  if (value === 0) return '0';
  const exponent = Math.floor(Math.log10(Math.abs(Number(value.toPrecision(significant)))));
  if (exponent < -5 || exponent > 11) return value.toExponential(significant - 1).replaceAll('-', '−');
  return withSeparators(value.toFixed(Math.max(0, significant - 1 - exponent)));
}

/** The same without the last zeros of its decimals, which would claim digits that a measurement lacks. */
export function formatPlainNumber(value: Figure, significant?: number): string {
  return formatNumber(value, significant).replace(/(\.\d*[1-9])0+$|\.0+$/, '$1');
}

/** A value from a file or a setting, or an axis tick: no padding, and none of the noise of binary fractions. */
export function formatValue(value: Figure): string {
  if (!isFigure(value) || !Number.isFinite(value)) return formatNumber(value);
  const text = String(Number(value.toPrecision(12)));
  return Math.abs(value) < 10_000 ? text.replace(/^-/, '−') : withSeparators(text);
}

/** Never rounded onto 0.05, where verdicts change. */
export function formatPValue(p: Figure): string {
  if (!isFigure(p)) return NO_FIGURE;
  return p < 0.001 ? '<0.001' : fixedClearOf(p, p < 0.1 ? 3 : 2, [0.05]);
}

/** From one size to another: `+12%`, `−3%`, or `×3.9` once it has doubled. */
export function formatChange(from: Figure, to: Figure): string {
  if (!isFigure(from) || !isFigure(to) || from <= 0 || !Number.isFinite(to / from)) return NO_FIGURE;
  const ratio = to / from;
  if (ratio >= 2) return `×${formatNumber(ratio, 2)}`;
  const percent = 100 * Math.abs(ratio - 1);
  const digits = percent.toFixed(percent < 9.95 ? 1 : 0);
  return digits === '0.0' ? '0%' : `${ratio > 1 ? '+' : '−'}${digits}%`;
}

export function formatSeconds(seconds: number): string {
  if (seconds < 0.1) return '<0.1 s';
  if (seconds < 90) return `${seconds.toFixed(seconds < 9.95 ? 1 : 0)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

const MONTHS = 'January February March April May June July August September October November December'.split(' ');

/** `3 March 2026`, in local time: no reader can take the day for the month. */
export function formatDate(date: Date): string {
  return `${date.getDate()} ${MONTHS[date.getMonth()]} ${date.getFullYear()}`;
}

/** `a, b and c`, or `a, b and 5 more` beyond `most`. */
export function formatList(items: readonly string[], most: number = Infinity): string {
  const shown = items.length > most ? [...items.slice(0, most), `${formatCount(items.length - most)} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

const CONTROLS = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const MARK = /\p{M}/u;

/** Without the characters that move a terminal's cursor or reverse the text after them. */
export function withoutControls(text: string): string {
  return text.replace(CONTROLS, ' ');
}

function letterWidth(letter: string): number {
  if (letter < '\u0300') return 1;
  if (MARK.test(letter) || letter === '\u2068' || letter === '\u2069') return 0;
  return eastAsianWidth(letter.codePointAt(0)!);
}

/** In Latin letters: a CJK character counts as two. */
export function textWidth(text: string): number {
  return [...text].reduce((width, letter) => width + letterWidth(letter), 0);
}

/** As many of the first letters as fit the width. */
export function leading(letters: string[], width: number): string[] {
  let used = 0;
  return letters.filter((letter) => (used += letterWidth(letter)) <= width);
}

export function withoutMiddle(text: string, width: number): string {
  if (textWidth(text) <= width) return text;
  const head = leading([...text], Math.floor((width - 1) / 2));
  const tail = leading([...text].reverse(), Math.ceil((width - 1) / 2)).reverse();
  return `${head.join('')}…${tail.join('')}`;
}

/**
 * A name from a file, fit to stand in a sentence. A long one loses its middle (in a list, use `nameShortener`);
 * a right-to-left one is isolated, or it would swap places with the figures beside it.
 */
export function formatName(name: string, width: number = 60): string {
  const text = withoutMiddle(withoutControls(name), width);
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}

/** `age=<40` is written `age <40`, or it would be taken for "at most 40". */
export function readableGroup(label: string): string {
  return label.replace(/=(?=[<>])/g, ' ');
}

/** A group's label, fit to stand in a sentence. */
export function formatGroup(label: string, width?: number): string {
  return formatName(readableGroup(label), width);
}
