import { refuse } from '#shared/problem';
import type { FileKind } from '#shared/wording/problems/tables';

/** How other kinds of file begin, a byte to a character. */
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
  ['PAR1\x15', 'parquet'],
  ['SQLite format 3', 'sqlite'],
  [/^\$FL[23]@/, 'spss'],
  ['<stata_dta>', 'stata'],
  [`${'\0'.repeat(12)}\xc2\xea\x81\x60`, 'sas'],
  ['HEADER RECORD*******', 'sasTransport'],
  ['{\\rtf', 'rtf'],
  [/^(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)\b/i, 'markup'],
  [/^(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"[^"]*"\s*:/, 'json'],
];

/** Refuses a file that begins like something other than a table, and says what it is. */
export function refuseOtherKinds(head: string, file: string): void {
  const match = SIGNATURES.find(([start]) => (typeof start === 'string' ? head.startsWith(start) : start.test(head)));
  if (match) refuse('not-a-table', { kind: match[1] }, { file });
}
