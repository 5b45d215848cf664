import { replaceArrays, type TypedArray, type TypedArrayClass } from '../engine/stats/typed-data';

/** Plain data as JSON that loses nothing: typed arrays as base64 of their little-endian bytes, and ±∞ and NaN by name. */

const ARRAYS = new Map<string, TypedArrayClass & { BYTES_PER_ELEMENT: number }>(
  Object.entries({
    Float64Array,
    Float32Array,
    Int32Array,
    Uint32Array,
    Int16Array,
    Uint16Array,
    Int8Array,
    Uint8Array,
  }),
);

export function toTypedJson(data: unknown): string {
  const encoded = replaceArrays(data, (array) => ({
    $array: array.constructor.name,
    base64: Buffer.from(array.buffer, array.byteOffset, array.byteLength).toString('base64'),
  }));
  return JSON.stringify(encoded, (_, value: unknown) =>
    typeof value === 'number' && !Number.isFinite(value) ? { $number: String(value) } : value,
  );
}

function decodeArray(name: string, base64: string): TypedArray {
  const ArrayClass = ARRAYS.get(name);
  if (!ArrayClass) throw new SyntaxError(`Unknown array type ${name}`);
  const bytes = new Uint8Array(Buffer.from(base64, 'base64'));
  return new ArrayClass(bytes.buffer, 0, Math.floor(bytes.length / ArrayClass.BYTES_PER_ELEMENT));
}

/** Throws a SyntaxError on text that `toTypedJson` can't have written. */
export function fromTypedJson(text: string): unknown {
  return JSON.parse(text, (_, value: { $number?: unknown; $array?: unknown; base64?: unknown } | null) => {
    if (typeof value?.$number === 'string') return Number(value.$number);
    const isArray = typeof value?.$array === 'string' && typeof value.base64 === 'string';
    return isArray ? decodeArray(value.$array as string, value.base64 as string) : value;
  });
}
