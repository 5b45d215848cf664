import { basename } from 'node:path';
import type { ImportOptions } from '#shared/analysis/import';
import { LIMITS } from '#shared/limits';
import type { Runtime } from '../../engine/runtime';
import { fileSize, readAt } from '../read-file';
import type { FileContent, ReadFormat } from './format';
import { HEAD_BYTES, refuseOtherKinds } from './other-kinds';
import { readText } from './text/text';

/** Each format, by the bytes that its files begin with. Its library is loaded only when such a file is opened. */
const FORMATS: { signature: string; load(): Promise<ReadFormat> }[] = [
  { signature: 'PK\x03\x04', load: async () => (await import('./xlsx/workbook')).readWorkbook },
  { signature: '\x1f\x8b', load: async () => (await import('./gzip')).readGzip },
  { signature: 'PAR1\x15', load: async () => (await import('./parquet/parquet')).readParquet },
];

/** Reads a file by what it holds, whatever its name says. One with no known signature is taken for delimited text. */
export async function readFileContent(path: string, options: ImportOptions, runtime: Runtime): Promise<FileContent> {
  const file = { path, name: basename(path), size: await fileSize(path, LIMITS.tableBytes) };
  const start = Buffer.alloc(HEAD_BYTES);
  const head = start.toString('latin1', 0, readAt(path, start, 0));
  const format = FORMATS.find(({ signature }) => head.startsWith(signature));
  if (!format) refuseOtherKinds(head, file.name);
  const read = format ? await format.load() : readText;
  return read(file, options, runtime);
}
