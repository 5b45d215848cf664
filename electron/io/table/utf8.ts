import { sharedBytes } from '../../engine/stats/shared-arrays';

export const LF = 10;
export const CR = 13;
export const QUOTE = 34;

/** The same memory, with Node's native search and text methods. A Buffer crosses threads as a plain Uint8Array. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function byteLengthOf(texts: string[]): number {
  return texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);
}

/** The texts end to end, in shared memory. */
export function sharedUtf8(texts: string[]): Buffer {
  const bytes = asBuffer(sharedBytes(byteLengthOf(texts)));
  let length = 0;
  for (const text of texts) length += bytes.write(text, length);
  return bytes;
}
