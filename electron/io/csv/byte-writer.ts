import type { CsvStyle } from '#shared/session';
import { QUOTE } from '../table/utf8';
import { numberCell, STYLES } from './csv-cell';

const POWERS_OF_TEN = Float64Array.from({ length: 22 }, (_, power) => Number(`1e${power}`));
const ZERO = 48;

/** The longest that `number` can write: `-0.0000012345678901234567`. */
const NUMBER_BYTES = 32;

export function wordsOf({ buffer, byteOffset, length }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, length);
}

/** Gathers the bytes of CSV rows without making a string for each. */
export class ByteWriter {
  private length = 0;
  private words: DataView;
  private readonly mark: number;
  private readonly delimiter: number;

  constructor(
    private bytes: Buffer,
    private readonly style: CsvStyle,
  ) {
    this.words = wordsOf(bytes);
    this.delimiter = STYLES[style].delimiter.charCodeAt(0);
    this.mark = STYLES[style].decimal.charCodeAt(0);
  }

  written(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  byte(value: number): void {
    this.reserve(1);
    this.bytes[this.length++] = value;
  }

  copy(source: DataView, start: number, end: number): void {
    this.reserve(end - start);
    const { words } = this;
    let at = this.length;
    let i = start;
    // For the few bytes of a row, a loop beats the making of a view.
    for (; i + 4 <= end; i += 4, at += 4) words.setInt32(at, source.getInt32(i, true), true);
    for (; i < end; i++) words.setUint8(at++, source.getUint8(i));
    this.length = at;
  }

  /**
   * Copies a record, changing its separators and the decimal marks of its number fields (`marks`; −1 for others) to
   * the style's. Writes nothing and returns false if a cell has quotes or would need them.
   */
  restyle(source: Uint8Array, start: number, end: number, separator: number, marks: Int16Array): boolean {
    this.reserve(end - start);
    const { bytes, delimiter, mark } = this;
    let at = this.length;
    for (let i = start, field = 0; i < end; i++) {
      let byte = source[i];
      if (byte === separator) {
        byte = delimiter;
        field++;
      } else if (byte === marks[field] && source[i + 1] >= ZERO && source[i + 1] <= ZERO + 9) byte = mark;
      else if (byte === delimiter || byte === QUOTE) return false;
      bytes[at++] = byte;
    }
    this.length = at;
    return true;
  }

  text(text: string): void {
    this.reserve(3 * text.length);
    this.length += this.bytes.write(text, this.length);
  }

  /** Writes what `numberCell` gives. */
  number(value: number): void {
    if (value === Infinity || value === -Infinity) return this.text(numberCell(value, this.style));
    this.reserve(NUMBER_BYTES);
    if (value < 0) this.bytes[this.length++] = 45;
    const size = Math.abs(value);
    if (size < 1e9 && size === Math.floor(size)) this.digits(size, 1);
    else if (!this.shortDecimal(size)) {
      const text = numberCell(size, this.style);
      for (let i = 0; i < text.length; i++) this.bytes[this.length++] = text.charCodeAt(i);
    }
  }

  /** No two decimals of 15 digits are the same double, so one that reads back is the shortest, less its last zeros. */
  private shortDecimal(size: number): boolean {
    if (!(size >= 1e-4 && size < 1e9)) return false;
    const whole = Math.floor(size);
    let places = 15;
    while (whole >= POWERS_OF_TEN[15 - places]) places--;
    const scaled = Math.round(size * POWERS_OF_TEN[places]);
    if (scaled / POWERS_OF_TEN[places] !== size) return false;
    this.digits(whole, 1);
    this.bytes[this.length++] = this.mark;
    const fraction = scaled - whole * POWERS_OF_TEN[places];
    // In two halves, each of which fits the processor's whole numbers.
    const high = Math.floor(fraction / 1e8);
    const low = fraction - high * 1e8;
    if (places > 8) this.digits(high, places - 8);
    if (low > 0) this.digits(low, Math.min(places, 8));
    while (this.bytes[this.length - 1] === ZERO) this.length--;
    return true;
  }

  /** A whole number below 10⁹, padded with zeros to `width`. */
  private digits(value: number, width: number): void {
    while (value >= POWERS_OF_TEN[width]) width++;
    const { bytes, length } = this;
    for (let at = length + width - 1, rest = value | 0; at >= length; at--) {
      const tens = (rest / 10) | 0;
      bytes[at] = ZERO + rest - tens * 10;
      rest = tens;
    }
    this.length += width;
  }

  private reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    const larger = Buffer.allocUnsafeSlow(Math.ceil(1.5 * (this.length + count)));
    larger.set(this.written());
    this.bytes = larger;
    this.words = wordsOf(larger);
  }
}
