import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { Decompress } from 'fzstd';
import type { Compressors } from 'hyparquet';
import { decompressLz4, decompressLz4Raw } from 'hyparquet-compressors';

type Codec = (packed: Uint8Array, length: number) => Uint8Array;

function unpackZstd(packed: Uint8Array, length: number): Uint8Array {
  const page = new Uint8Array(length);
  let filled = 0;
  new Decompress((block) => {
    page.set(block, filled);
    filled += block.length;
  }).push(packed, true);
  return page.subarray(0, filled);
}

/** A column of nulls has an empty dictionary, on which the library's LZ4 fails. */
function orEmpty(codec: Codec): Codec {
  return (packed, length) => (length === 0 ? new Uint8Array() : codec(packed, length));
}

/** Each stops at the length that the page declares. Snappy is built into hyparquet. */
export const CODECS: Compressors = {
  GZIP: orEmpty((packed, maxOutputLength) => gunzipSync(packed, { maxOutputLength })),
  BROTLI: orEmpty((packed, maxOutputLength) => brotliDecompressSync(packed, { maxOutputLength })),
  ZSTD: orEmpty(unpackZstd),
  LZ4: orEmpty(decompressLz4),
  LZ4_RAW: orEmpty(decompressLz4Raw),
};
