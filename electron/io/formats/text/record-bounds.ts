import { CR, LF, QUOTE } from '../../table/utf8';

/** In place of a record's end: the bytes run out inside quotes, or text follows a closing quote. */
export const UNCLOSED = -1;
export const STRAY = -2;

function isPadding(byte: number, separator: number): boolean {
  return (byte === 32 || byte === 9 || byte === CR) && byte !== separator;
}

/** The place of the separator or line end that follows the cell whose opening quote is at `quote`. */
function quotedCellEnd(bytes: Buffer, quote: number, separator: number): number {
  for (let at = quote + 1; at < bytes.length; at++) {
    if (bytes[at] !== QUOTE || bytes[++at] === QUOTE) continue;
    while (isPadding(bytes[at], separator)) at++;
    return bytes[at] === separator || bytes[at] === LF ? at : STRAY;
  }
  return UNCLOSED;
}

/** The place of the line end that closes a record with quotes in it. */
export function quotedRecordEnd(bytes: Buffer, start: number, separator: number): number {
  for (let at = start; ; at++) {
    const cell = at;
    while (isPadding(bytes[at], separator)) at++;
    if (bytes[at] === QUOTE) {
      // PapaParse sees a quote only at the very start of a cell, so `, "a"` becomes `," a"`.
      bytes[at] = 32;
      bytes[cell] = QUOTE;
      at = quotedCellEnd(bytes, at, separator);
      if (at < 0) return at;
    }
    while (bytes[at] !== separator && bytes[at] !== LF) at++;
    if (bytes[at] === LF) return at;
  }
}

export function isBlank(bytes: Buffer, start: number, end: number, separator: number): boolean {
  for (let at = start, quotes = 0; at < end; at++) {
    if (bytes[at] === separator && quotes !== 1) quotes = 0;
    else if (bytes[at] === QUOTE ? ++quotes > 2 : !isPadding(bytes[at], separator)) return false;
  }
  return true;
}

export function lineEndsWithin(bytes: Buffer, start: number, end: number): number {
  let count = 0;
  for (let at = start; at < end; at++) if (bytes[at] === LF) count++;
  return count;
}
