import { type DateCell, readDate } from './date';
import * as kinds from './kinds';
import { isMissingValue, meaningOf, type UserMark } from './missing';
import { type NumberCell, readNumber } from './number';

export interface Cell {
  kind: kinds.Kind;
  /** Trimmed. */
  text: string;
  number?: NumberCell;
  date?: DateCell;
  /** The value that the user gave to a word. */
  given?: number;
}

const BEYOND_RANGE = /^([<>≤≥]=? ?[\d.,]+|[+\-−]?(inf|infinity|∞))$/i;

function numberKind({ bare }: NumberCell, text: string): kinds.Kind {
  if (!Number.isFinite(Number(bare['.'] ?? bare[',']))) return kinds.WORD;
  if (bare['.'] === bare[',']) return kinds.WHOLE;
  if (bare[','] === undefined) return kinds.POINT;
  if (bare['.'] === undefined) return kinds.COMMA;
  return text.includes(',') ? kinds.AMBIGUOUS_COMMA : kinds.AMBIGUOUS_POINT;
}

function dateKind({ time }: DateCell): kinds.Kind {
  if (time['day-first'] === time['month-first']) return kinds.DATE;
  if (Number.isNaN(time['month-first'])) return kinds.DAY_FIRST;
  return Number.isNaN(time['day-first']) ? kinds.MONTH_FIRST : kinds.AMBIGUOUS_DATE;
}

export function storedKind(value: number): kinds.Kind {
  return Number.isInteger(value) ? kinds.WHOLE : kinds.STORED;
}

/** As `classify`, for a number that the file stores as one. */
export function classifyStored(value: number, userMarks: UserMark[], amongDates: boolean): Cell {
  const text = String(value);
  const cell = classify(text, userMarks, amongDates);
  return cell.number ? { kind: storedKind(value), text, number: { bare: { '.': text, ',': text }, symbol: '' } } : cell;
}

/** What a trimmed cell could be. In a column known to hold dates, `20240131` is one. */
export function classify(text: string, userMarks: UserMark[], amongDates: boolean): Cell {
  if (text === '') return { kind: kinds.BLANK, text };
  const given = meaningOf(text, userMarks);
  if (typeof given === 'number' && !amongDates) return { kind: kinds.GIVEN, text, given };
  if (isMissingValue(text, userMarks)) return { kind: kinds.MARK, text };
  const date = readDate(amongDates ? text.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3') : text);
  if (date) return { kind: dateKind(date), text, date };
  const number = readNumber(text);
  const kind = number && numberKind(number, text);
  if (kind && kind !== kinds.WORD) return { kind, text, number };
  return { kind: BEYOND_RANGE.test(text) ? kinds.CENSORED : kinds.WORD, text };
}
