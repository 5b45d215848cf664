/** Walks the typed arrays inside plain data, such as a fitted model. */

export type TypedArray =
  Float64Array | Float32Array | Int32Array | Uint32Array | Int16Array | Uint16Array | Int8Array | Uint8Array;

export type TypedArrayClass = new (buffer: ArrayBufferLike, byteOffset: number, length: number) => TypedArray;

/** A copy of the data in which each typed array is replaced. An array that occurs twice is replaced once. */
export function replaceArrays(data: unknown, replace: (array: TypedArray) => unknown): unknown {
  const replaced = new Map<unknown, unknown>();
  const walk = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(walk);
    if (!ArrayBuffer.isView(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, walk(inner)]));
    }
    if (!replaced.has(value)) replaced.set(value, replace(value as TypedArray));
    return replaced.get(value);
  };
  return walk(data);
}

/** An array's size, rounded up so that whatever follows it is aligned. */
function paddedBytes(array: TypedArray): number {
  return Math.ceil(array.byteLength / 8) * 8;
}

export function bytesOf(data: unknown): number {
  let bytes = 0;
  replaceArrays(data, (array) => (bytes += paddedBytes(array)));
  return bytes;
}

/** The same data with its arrays in one piece of shared memory, so that a task receives it without a copy. */
export function inSharedMemory<T>(data: T): T {
  const buffer = new SharedArrayBuffer(bytesOf(data));
  let offset = 0;
  return replaceArrays(data, (array) => {
    const view = new (array.constructor as TypedArrayClass)(buffer, offset, array.length);
    view.set(array);
    offset += paddedBytes(array);
    return view;
  }) as T;
}
