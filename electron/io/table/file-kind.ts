import { refuse } from '#shared/problem';

const SAVE_AS_CSV = 'Open it in the program that made it, and save the table as CSV or .xlsx.';
const UNPACK = 'Unpack it, and open the table inside.';
const FIND_THE_TABLE = 'Choose the CSV or .xlsx file that holds the table.';

/** How other kinds of file begin, a byte to a character. */
const SIGNATURES: [start: string | RegExp, kind: string, remedy: string][] = [
  ['%PDF-', 'a PDF document', FIND_THE_TABLE],
  ['\x89PNG', 'a PNG image', FIND_THE_TABLE],
  ['\xff\xd8\xff', 'a JPEG image', FIND_THE_TABLE],
  [/^GIF8[79]a/, 'a GIF image', FIND_THE_TABLE],
  ['II*\0', 'a TIFF image', FIND_THE_TABLE],
  ['MM\0*', 'a TIFF image', FIND_THE_TABLE],
  [/^RIFF.{4}WEBP/s, 'a WebP image', FIND_THE_TABLE],
  ['\xd0\xcf\x11\xe0', 'an old (.xls) or password-protected Office file', SAVE_AS_CSV],
  ['\x1f\x8b', 'a gzip archive', UNPACK],
  ['7z\xbc\xaf', 'a 7-Zip archive', UNPACK],
  ['Rar!\x1a', 'a RAR archive', UNPACK],
  ['PAR1\x15', 'a Parquet file', SAVE_AS_CSV],
  ['SQLite format 3', 'an SQLite database', SAVE_AS_CSV],
  [/^\$FL[23]@/, 'an SPSS data file', SAVE_AS_CSV],
  ['<stata_dta>', 'a Stata data file', SAVE_AS_CSV],
  [`${'\0'.repeat(12)}\xc2\xea\x81\x60`, 'a SAS data file', SAVE_AS_CSV],
  ['HEADER RECORD*******', 'a SAS transport file', SAVE_AS_CSV],
  ['{\\rtf', 'an RTF document', SAVE_AS_CSV],
  [/^(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)\b/i, 'a web page or an XML file', SAVE_AS_CSV],
  [/^(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"[^"]*"\s*:/, 'a JSON file', FIND_THE_TABLE],
];

export function refuseKind(file: string, kind: string, remedy: string = SAVE_AS_CSV): never {
  return refuse({ code: 'not-a-table', message: `${file} is ${kind}, not a table that can be read.`, remedy, file });
}

/** Whatever its name says, a file is a zip (as workbooks are), may be text, or is refused as what it is. */
export function fileKind(bytes: Buffer, file: string): 'zip' | 'text' {
  const head = bytes.toString('latin1', 0, 256);
  const match = SIGNATURES.find(([start]) => (typeof start === 'string' ? head.startsWith(start) : start.test(head)));
  if (match) refuseKind(file, match[1], match[2]);
  return head.startsWith('PK\x03\x04') ? 'zip' : 'text';
}
