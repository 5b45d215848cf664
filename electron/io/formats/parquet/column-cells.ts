import { crc32 } from 'node:zlib';
import type { ColumnMetaData, DecodedArray, PageHeader, SchemaTree } from 'hyparquet';
import { parquetHeader, readPage } from 'hyparquet/src/column.js';
import { convert, DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { CODECS } from './codecs';
import type { Spell, Stored } from './spelling';

export interface ChunkRequest {
  /** The whole file. */
  bytes: Uint8Array;
  /** The root of the schema, then the column. */
  schemaPath: SchemaTree[];
  chunk: ColumnMetaData;
  rows: number;
  spell: Spell;
  /** Called before a page is unpacked, with its size and its count of values. */
  admitPage(bytes: number, values: number): void;
}

/** The reader takes any error from this folder or its libraries for damage to the file. */
export function expectSound(isSound: boolean): asserts isSound {
  if (!isSound) throw new Error('The Parquet file contradicts itself.');
}

function valueCount({
  data_page_header: first,
  data_page_header_v2: second,
  dictionary_page_header: dictionary,
}: PageHeader): number {
  return (first ?? second ?? dictionary)?.num_values ?? NaN;
}

/**
 * The cells of one column of one row group. A page is unpacked only when its cells are asked for, and only if it
 * matches its checksum and holds no more rows than its group.
 */
export function* columnCells({
  bytes,
  schemaPath,
  chunk,
  rows,
  spell,
  admitPage,
}: ChunkRequest): Generator<string, void> {
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const stored = bytes.subarray(start, start + Number(chunk.total_compressed_size));
  const reader = { view: new DataView(stored.buffer, stored.byteOffset, stored.length), offset: 0 };
  // With no logical type, the library gives values as they are stored, and rounds no decimal or time.
  const { name, type, type_length } = schemaPath[1].element;
  expectSound(type === chunk.type);
  const decoder = {
    pathInSchema: [name],
    type: chunk.type,
    element: { name, type, type_length },
    schemaPath,
    codec: chunk.codec,
    compressors: CODECS,
    parsers: { ...DEFAULT_PARSERS, timestampFromNanoseconds: (nanoseconds: bigint) => nanoseconds },
    utf8: false,
  };
  let dictionary: string[] = [];
  for (let rowsLeft = rows; rowsLeft > 0;) {
    const header = parquetHeader(reader);
    const { crc, compressed_page_size: packed, uncompressed_page_size: unpacked } = header;
    const count = valueCount(header);
    const isDictionary = header.type === 'DICTIONARY_PAGE';
    expectSound(unpacked >= 0 && count >= 0 && count <= (isDictionary ? unpacked : rowsLeft));
    expectSound(packed >= 0 && reader.offset + packed <= stored.length);
    expectSound(crc === undefined || crc >>> 0 === crc32(stored.subarray(reader.offset, reader.offset + packed)));
    admitPage(unpacked, count);
    const values: DecodedArray = readPage(reader, header, decoder, dictionary, 0).data ?? [];
    expectSound(values.length === count);
    if (isDictionary) {
      dictionary = Array.from(convert(values, decoder) as ArrayLike<Stored>, (value) => spell(value));
      continue;
    }
    rowsLeft -= count;
    for (const value of values as Iterable<Stored | string | null | undefined>) {
      // Undefined is a place beyond the dictionary.
      expectSound(value !== undefined);
      yield value === null ? '' : typeof value === 'string' ? value : spell(value);
    }
  }
}
