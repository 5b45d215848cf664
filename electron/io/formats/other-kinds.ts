import { refuse } from '#shared/problem';
import type { FileKind } from '#shared/wording/problems/tables';

export const HEAD_BYTES = 512;

/** How other kinds of file begin, a byte to a character. The formats that are read come here only from inside gzip. */
const SIGNATURES: [start: string | RegExp, kind: FileKind][] = [
  ['%PDF-', 'pdf'],
  ['\x89PNG', 'png'],
  ['\xff\xd8\xff', 'jpeg'],
  [/^GIF8[79]a/, 'gif'],
  ['II*\0', 'tiff'],
  ['MM\0*', 'tiff'],
  [/^RIFF.{4}WEBP/s, 'webp'],
  ['\xd0\xcf\x11\xe0', 'office'],
  ['\x1f\x8b', 'gzip'],
  ['7z\xbc\xaf', 'sevenZip'],
  ['Rar!\x1a', 'rar'],
  ['PK\x03\x04', 'zip'],
  ['PK\x05\x06', 'zip'],
  [/^.{257}ustar[\0 ]/s, 'tar'],
  [/^BZh\d1AY&SY/, 'bzip2'],
  ['\xfd7zXZ', 'xz'],
  ['(\xb5/\xfd', 'zstd'],
  ['PAR1\x15', 'parquet'],
  ['ARROW1\0', 'arrow'],
  [/^(RDX\d\n)?X\n\0\0\0/, 'r'],
  ['SQLite format 3', 'sqlite'],
  [/^\$FL[23]@/, 'spss'],
  ['<stata_dta>', 'stata'],
  // Before Stata 13: the format's number, the order of bytes, and a 1.
  ...[...'nopqrs'].flatMap((format) =>
    ['\x01', '\x02'].map((order): [string, FileKind] => [`${format}${order}\x01`, 'stata']),
  ),
  [`${'\0'.repeat(12)}\xc2\xea\x81\x60`, 'sas'],
  ['HEADER RECORD*******', 'sasTransport'],
  ['{\\rtf', 'rtf'],
  [/^(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)\b/i, 'markup'],
  [/^(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"[^"]*"\s*:/, 'json'],
];

/** Refuses a file that begins like something other than a table, and says what it is. */
export function refuseOtherKinds(
  head: string,
  file: string,
  code: 'not-a-table' | 'not-a-table/gzipped' = 'not-a-table',
): void {
  const match = SIGNATURES.find(([start]) => (typeof start === 'string' ? head.startsWith(start) : start.test(head)));
  if (match) refuse(code, { kind: match[1] }, { file });
}
