import { foldLabel } from '#shared/names';
import { labelAt } from './columns';
import type { Column } from './table';

/** Each row's key as bytes, which are equal when the keys match. Row i runs from `offsets[i]`; a blank key is empty. */
export interface Keys {
  bytes: Uint8Array;
  offsets: Uint32Array;
}

const utf8 = new TextEncoder();
const [SPACE, COMMA, POINT, ZERO, UPPER_A, UPPER_Z, DELETE] = [32, 44, 46, 48, 65, 90, 127];

/** No UTF-8 holds this byte, so the parts of a key can't run into each other. */
const END_OF_PART = 0xff;

/** Gathers keys without making a string for each, which for a million rows would take longer than reading them. */
class KeyWriter {
  bytes = new Uint8Array(1024);
  length = 0;

  /** Each of these leaves room for the end of the part. */
  private reserve(count: number): void {
    if (this.length + count < this.bytes.length) return;
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.bytes);
    this.bytes = larger;
  }

  copy(source: Uint8Array): void {
    this.reserve(source.length);
    for (let i = 0; i < source.length; i++) this.bytes[this.length++] = source[i];
  }

  /** A whole number of at most 15 digits, from 0. */
  digits(value: number): void {
    this.reserve(15);
    let width = 1;
    for (let power = 10; power <= value; power *= 10) width++;
    for (let at = this.length + width - 1, rest = value; at >= this.length; at--) {
      const tens = Math.floor(rest / 10);
      this.bytes[at] = ZERO + (rest - 10 * tens);
      rest = tens;
    }
    this.length += width;
  }

  /** Writes text of which `foldLabel` changes only the letter case. For any other it writes nothing, and is false. */
  plainText(source: Uint8Array, start: number, end: number): boolean {
    this.reserve(end - start);
    const { bytes } = this;
    let at = this.length;
    for (let i = start; i < end; i++) {
      const byte = source[i];
      if (byte <= SPACE || byte >= DELETE || byte === POINT || byte === COMMA) return false;
      bytes[at++] = byte >= UPPER_A && byte <= UPPER_Z ? byte + SPACE : byte;
    }
    this.length = at;
    return true;
  }
}

const folded = (label: string | null): Uint8Array => utf8.encode(foldLabel(label ?? ''));

/** Writes a row's cell as `foldLabel` spells it; nothing for a blank. */
function partWriter(column: Column, out: KeyWriter): (row: number) => void {
  if (column.type === 'text') {
    const { bytes, offsets } = column;
    return (row) => out.plainText(bytes, offsets[row], offsets[row + 1]) || out.copy(folded(labelAt(column, row)));
  }
  const known = new Map<number, Uint8Array>();
  const values = column.type === 'category' ? column.codes : column.values;
  return (row) => {
    const value = values[row];
    if (column.type === 'number' && Number.isInteger(value) && value >= 0 && value < 1e15) return out.digits(value);
    const bytes = known.get(value) ?? folded(labelAt(column, row));
    if (known.size < 2 ** 20) known.set(value, bytes);
    out.copy(bytes);
  };
}

/** The key that some columns make together. It is blank where any of them is. */
export function keysOf(columns: Column[], rows: number): Keys {
  const out = new KeyWriter();
  const writers = columns.map((column) => partWriter(column, out));
  const offsets = new Uint32Array(rows + 1);
  for (let row = 0; row < rows; row++) {
    for (let part = 0; part < writers.length; part++) {
      const before = out.length;
      writers[part](row);
      if (out.length === before) {
        out.length = offsets[row];
        break;
      }
      out.bytes[out.length++] = END_OF_PART;
    }
    offsets[row + 1] = out.length;
  }
  return { bytes: out.bytes, offsets };
}

/** The same keys with no zero at the start of a run of digits: `P007` as `P7`. Undefined if none has such a zero. */
export function withoutLeadingZeros({ bytes, offsets }: Keys): Keys | undefined {
  const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;
  const short = { bytes: new Uint8Array(offsets[offsets.length - 1]), offsets: new Uint32Array(offsets.length) };
  let length = 0;
  for (let row = 0; row + 1 < offsets.length; row++) {
    for (let i = offsets[row], inNumber = false; i < offsets[row + 1]; i++) {
      if (bytes[i] === ZERO && !inNumber && isDigit(bytes[i + 1])) continue;
      short.bytes[length++] = bytes[i];
      inNumber = isDigit(bytes[i]) || bytes[i] === POINT;
    }
    short.offsets[row + 1] = length;
  }
  return length < short.bytes.length ? short : undefined;
}
