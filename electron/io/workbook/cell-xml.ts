import { dateLabel } from '../../engine/data/columns';
import { numberCell } from '../csv/csv-cell';
import { STYLE } from './package-parts';
import { EXCEL, type SheetCell } from './sheet';

const DAY_MS = 86_400_000;
/** Excel's number for 1 January 1970. */
const UNIX_EPOCH = 25_569;
/** Excel has no dates before 1900, and takes that for a leap year. */
const FIRST_DATE = Date.UTC(1900, 2, 1);

/** Markup, what XML can't hold or would turn into a line feed, and the start of text that looks like an escape. */
const SPECIAL = /[&<>\ufffe\uffff]|[^\P{Cc}\t\n]|_(?=x[0-9A-Fa-f]{4}_)/gu;

/** ECMA-376 part 1, 22.9.2.19: a character that XML forbids is written `_x0007_`. */
function escaped(character: string): string {
  const code = character.charCodeAt(0);
  return '&<>\r'.includes(character) ? `&#${code};` : `_x${code.toString(16).toUpperCase().padStart(4, '0')}_`;
}

export function isTooLong(cell: SheetCell): boolean {
  return typeof cell === 'string' && cell.length > EXCEL.cellCharacters;
}

/** The cut is marked, and splits no surrogate pair. */
function shortened(text: string): string {
  return `${text.slice(0, EXCEL.cellCharacters - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Text is stored as a string in a cell formatted as text, so it is neither run nor converted, even after an edit. */
export function textXml(text: string, address: string, style: number = STYLE.text): string {
  const content = (isTooLong(text) ? shortened(text) : text).replace(SPECIAL, escaped);
  return `<c r="${address}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${content}</t></is></c>`;
}

function dateXml(time: number, address: string): string {
  if (time < FIRST_DATE) return textXml(dateLabel(time), address);
  const style = time % DAY_MS === 0 ? STYLE.day : STYLE.dayAndTime;
  return `<c r="${address}" s="${style}"><v>${time / DAY_MS + UNIX_EPOCH}</v></c>`;
}

/** A workbook has no infinite numbers, so those are the text that the CSV files hold. */
export function cellXml(cell: SheetCell, address: string): string {
  if (cell === null || cell === '' || Number.isNaN(cell)) return '';
  if (typeof cell === 'string') return textXml(cell, address);
  if (cell instanceof Date) return dateXml(cell.getTime(), address);
  return Number.isFinite(cell) ? `<c r="${address}"><v>${cell}</v></c>` : textXml(numberCell(cell, 'comma'), address);
}
