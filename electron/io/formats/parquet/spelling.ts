import { isUtf8 } from 'node:buffer';
import type { SchemaElement } from 'hyparquet';
import { DEFAULT_PARSERS, parseFloat16 } from 'hyparquet/src/convert.js';
import type { DecimalMark } from '../../table/cells/number';
import { asBuffer } from '../../table/utf8';

/** A value as the file stores it, before its logical type is applied. */
export type Stored = boolean | number | bigint | Uint8Array;

/** A value as the cell of a comma-separated file. */
export type Spell = (value: Stored) => string;

const SECOND_DIGITS = { MILLIS: 3, MICROS: 6, NANOS: 9 };
const DAY_SECONDS = 86_400;
/** The range of a JavaScript date. Databases store "infinity" as a time far beyond it. */
const MOST_SECONDS = 8.64e12;

export function quoted(text: string): string {
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function floatText(value: number): string {
  if (Number.isFinite(value)) return String(value);
  return Number.isNaN(value) ? '' : value > 0 ? 'Inf' : '-Inf';
}

/** The shortest decimal that is the same 32-bit number: 0.1, and not 0.10000000149. */
function singleText(value: number): string {
  for (let digits = 6; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return floatText(short);
  }
  return floatText(value);
}

/** Bytes are a signed number, most significant first. */
function wholeNumber(value: Stored): bigint {
  if (!(value instanceof Uint8Array)) return BigInt(value);
  return BigInt.asIntN(8 * value.length, BigInt(`0x0${asBuffer(value).toString('hex')}`));
}

function decimalText(unscaled: bigint, scale: number): string {
  if (unscaled < 0n) return `-${decimalText(-unscaled, scale)}`;
  const digits = String(unscaled).padStart(scale + 1, '0');
  return scale > 0 ? `${digits.slice(0, -scale)}.${digits.slice(-scale)}` : digits;
}

function isoText(seconds: number, fraction = ''): string {
  if (Math.abs(seconds) > MOST_SECONDS) return floatText(seconds * Infinity);
  return new Date(1000 * seconds).toISOString().replace('.000Z', fraction);
}

/** `ticks` since 1970, of which a second has 10 to the power `digits`. */
function timeText(ticks: bigint, digits: number): string {
  const second = 10n ** BigInt(digits);
  const rest = ((ticks % second) + second) % second;
  return isoText(
    Number((ticks - rest) / second),
    rest > 0n ? decimalText(rest, digits).slice(1).replace(/0+$/, '') : '',
  );
}

function withoutMidnight(time: string): string {
  return time.replace(/T00:00:00$/, '');
}

/** Older writers store text as plain bytes. Bytes that are no text are given in hexadecimal. */
function bytesText(bytes: Uint8Array): string {
  return isUtf8(bytes) ? quoted(asBuffer(bytes).toString()) : `0x${asBuffer(bytes).toString('hex')}`;
}

/** The logical type, which older files give only as a "converted type". */
function annotationOf({ type, logical_type: logical, converted_type: converted }: SchemaElement): {
  kind: string;
  digits: number;
} {
  if (type === 'INT96') return { kind: 'TIMESTAMP', digits: SECOND_DIGITS.NANOS };
  if (logical?.type === 'TIME' || logical?.type === 'TIMESTAMP')
    return { kind: logical.type, digits: SECOND_DIGITS[logical.unit] };
  if (logical?.type === 'INTEGER') return { kind: logical.isSigned ? 'INT' : 'UINT', digits: 0 };
  const [kind, unit] = (logical?.type ?? converted ?? '').split('_');
  return { kind, digits: unit === 'MICROS' ? SECOND_DIGITS.MICROS : SECOND_DIGITS.MILLIS };
}

/** How a column's values are written, with every stored digit. Undefined if they have no form as one cell. */
export function spellingOf(element: SchemaElement, mark: DecimalMark): Spell | undefined {
  const marked = (spell: Spell): Spell => (mark === '.' ? spell : (value) => quoted(spell(value).replace('.', mark)));
  const { kind, digits } = annotationOf(element);
  const { type, logical_type: logical } = element;
  switch (kind) {
    case 'DATE':
      return (days) => withoutMidnight(isoText(Number(days) * DAY_SECONDS));
    case 'TIMESTAMP':
      return (ticks) => withoutMidnight(timeText(wholeNumber(ticks), digits));
    case 'TIME':
      return (ticks) => timeText(wholeNumber(ticks), digits).split('T')[1];
    case 'DECIMAL': {
      const scale = logical?.type === 'DECIMAL' ? logical.scale : (element.scale ?? 0);
      return marked((unscaled) => decimalText(wholeNumber(unscaled), scale));
    }
    case 'UINT':
      return (value) => String(BigInt.asUintN(type === 'INT64' ? 64 : 32, wholeNumber(value)));
    case 'FLOAT16':
      return marked((bytes) => floatText(parseFloat16(bytes as Uint8Array) ?? NaN));
    case 'UUID':
      return (bytes) => String(DEFAULT_PARSERS.uuidFromBytes(bytes as Uint8Array));
    case 'INTERVAL':
    case 'BSON':
    case 'GEOMETRY':
    case 'GEOGRAPHY':
      return undefined;
  }
  if (type === 'DOUBLE') return marked((value) => floatText(value as number));
  if (type === 'FLOAT') return marked((value) => singleText(value as number));
  return (value) => (value instanceof Uint8Array ? bytesText(value) : String(value));
}
