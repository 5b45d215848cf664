import type { ImportOptions } from '../../analysis/import';
import { countOf } from '../../format';
import { LIMITS } from '../../limits';
import { didYouMean } from '../../names';
import { describeBytes, listed } from '../file-phrases';
import type { At, Fix, ProblemCatalogue, ProblemWords } from '../words';

type File = At<'file'>;
type Line = At<'line'>;

/** The import options so far, which a fix adds to. */
export interface WithOptions {
  options: ImportOptions;
}

export function importFix(label: string, options: ImportOptions, change: ImportOptions): Fix {
  return { label, settings: { import: { ...options, ...change } } };
}

const SAVE_AS_CSV = 'Open it in the program that made it, and save the table as CSV or .xlsx.';
const UNPACK = 'Unpack it, and open the table inside.';
const FIND_THE_TABLE = 'Choose the CSV, .xlsx or Parquet file that holds the table.';
const SAVE_FROM_SAS = 'In SAS, save it as CSV with PROC EXPORT and DBMS=CSV, and open that.';
const EXPORT_AGAIN = 'Export the table again, with its rows.';
const SAVE_THE_SHEET = 'Save the sheet as CSV, and open that.';

const FILE_KINDS = {
  pdf: ['a PDF document', FIND_THE_TABLE],
  png: ['a PNG image', FIND_THE_TABLE],
  jpeg: ['a JPEG image', FIND_THE_TABLE],
  gif: ['a GIF image', FIND_THE_TABLE],
  tiff: ['a TIFF image', FIND_THE_TABLE],
  webp: ['a WebP image', FIND_THE_TABLE],
  office: [
    'an old (.xls) or password-protected Office file',
    'In Excel, choose File → Save As, and save it as CSV, or as .xlsx with no password.',
  ],
  gzip: ['a gzip archive', UNPACK],
  sevenZip: ['a 7-Zip archive', UNPACK],
  rar: ['a RAR archive', UNPACK],
  tar: ['a tar archive', UNPACK],
  bzip2: ['a bzip2 archive', UNPACK],
  xz: ['an xz archive', UNPACK],
  zstd: ['a Zstandard archive', UNPACK],
  parquet: ['a Parquet file', ''],
  arrow: ['an Arrow or Feather file', 'Save the table as Parquet or CSV, and open that.'],
  r: ['an R data file', 'In R, save the table with write.csv(), and open that.'],
  sqlite: ['an SQLite database', SAVE_AS_CSV],
  spss: ['an SPSS data file', 'In SPSS, choose File → Save As and the type “Comma delimited (*.csv)”, and open that.'],
  stata: ['a Stata data file', 'In Stata, run “export delimited data.csv”, and open that.'],
  sas: ['a SAS data file', SAVE_FROM_SAS],
  sasTransport: ['a SAS transport file', SAVE_FROM_SAS],
  rtf: ['an RTF document', SAVE_AS_CSV],
  markup: ['a web page or an XML file', SAVE_AS_CSV],
  json: ['a JSON file', FIND_THE_TABLE],
  word: ['a Word document', SAVE_AS_CSV],
  openDocument: ['an OpenDocument file', SAVE_AS_CSV],
  zip: ['a zip archive', UNPACK],
};

export type FileKind = keyof typeof FILE_KINDS;

const SEPARATORS: Partial<Record<string, string>> = {
  ',': 'commas',
  ';': 'semicolons',
  '\t': 'tabs',
  '|': 'vertical bars',
  ' ': 'spaces',
};

function separators(delimiter: string): string {
  return SEPARATORS[delimiter] ?? `"${delimiter}"`;
}

function raggedRow(remedy: string): (facts: { cells: number; fields: number }, place: Line) => ProblemWords {
  return ({ cells, fields }, { line }) => ({
    message: `Line ${line} has ${countOf(cells, 'cell')}, but the header names ${countOf(fields, 'column')}.`,
    remedy,
  });
}

function nothingBelow({ headerRow }: { headerRow: number }, { file }: File): ProblemWords {
  return {
    message: `${file} has no rows below line ${headerRow}, which was given as the header row.`,
    remedy: 'Give the line that holds the column names.',
  };
}

export interface SheetNames {
  sheet?: string;
  sheets?: string[];
}

/** A refusal of one sheet, with the way to the workbook's others. */
export function offerSheets<Words extends ProblemWords>(problem: Words, { sheet, sheets = [] }: SheetNames): Words {
  const others = sheets.filter((name) => name !== sheet);
  if (others.length === 0) return problem;
  return {
    ...problem,
    message: sheet === undefined ? problem.message : `In the sheet "${sheet}": ${problem.message}`,
    remedy: `${problem.remedy} To read another sheet, set import.sheet to one of ${listed(others)}.`.trim(),
    sheets,
  };
}

/** What keeps a file from being read as a table. */
export const TABLE_PROBLEMS = {
  'not-a-table': ({ kind }: { kind: FileKind }, { file }: File) => ({
    message: `${file} is ${FILE_KINDS[kind][0]}, not a table that can be read.`,
    remedy: FILE_KINDS[kind][1],
  }),
  'not-a-table/gzipped': ({ kind }: { kind: FileKind }, { file }: File) => ({
    message: `${file} unpacks to ${FILE_KINDS[kind][0]}, and only text can be read from gzip.`,
    remedy: FILE_KINDS[kind][1] === UNPACK ? UNPACK : `Unpack it first. ${FILE_KINDS[kind][1]}`.trim(),
  }),
  'not-a-table/binary': (_: object, { file }: File) => ({
    message: `${file} is a binary file, or UTF-16 text without a byte order mark.`,
    remedy: 'Save the table as CSV or .xlsx. If it is UTF-16, set the encoding to utf-16le or utf-16be.',
  }),
  'unknown-encoding': ({ label }: { label: string }) => ({
    message: `"${label}" is not the name of a text encoding.`,
    remedy: 'Use a name such as utf-8, utf-16le, windows-1252, windows-1250, macintosh or shift_jis.',
  }),
  'utf16-too-large': ({ limit }: { limit: number }, { file }: File) => ({
    message: `${file} is UTF-16, which can't be read in pieces, and is larger than ${describeBytes(limit)}.`,
    remedy: 'Save it as UTF-8.',
  }),
  'file-too-large/text': (_: object, { file }: File) => ({
    message: `The text of ${file} takes more than ${describeBytes(LIMITS.tableBytes)}.`,
    remedy: 'Save a copy with fewer rows or columns.',
  }),
  'bad-delimiter': ({ delimiter }: { delimiter: string }) => ({
    message: `${JSON.stringify(delimiter)} can't separate cells.`,
    remedy: 'Use a comma, a semicolon, a tab, a pipe, a space, or another ASCII punctuation mark.',
  }),
  'wrong-delimiter': ({ used, guessed, options }: WithOptions & { used: string; guessed: string }, { line }: Line) => ({
    message: `Line ${line} can't be split at ${separators(used)}: its cells seem to be separated by ${separators(guessed)}.`,
    remedy: `Set import.delimiter to ${JSON.stringify(guessed)}.`,
    fixes: [importFix(`Split at ${separators(guessed)}`, options, { delimiter: guessed })],
  }),
  'unclosed-quote': (_: object, { line }: Line) => ({
    message: `A quotation mark opened in the row on line ${line} is not closed at the end of its cell.`,
    remedy: 'Close it or remove it. Inside a quoted cell, write a quotation mark twice ("").',
  }),
  'short-row': raggedRow(
    'Complete or remove that line. If every line is affected, check the separator and the header row.',
  ),
  'long-row': raggedRow(
    'Put quotation marks around any cell that holds the separator, or check the separator and the header row.',
  ),
  'row-too-large': (_: object, { line }: Line) => ({
    message: `Line ${line} is too long: the limits are ${describeBytes(LIMITS.rowBytes)} in a row, ${describeBytes(LIMITS.cellBytes)} in a cell and ${countOf(LIMITS.columns, 'column')}.`,
    remedy: 'Check that the file is a table with a line for each row, and shorten or remove its longest cells.',
  }),
  'cell-too-large': (_: object, { line }: Line) => ({
    message: `A cell on line ${line} holds more than ${describeBytes(LIMITS.cellBytes)}, which is the limit.`,
    remedy: 'Shorten it or remove its column, and check that line for a stray quotation mark.',
  }),
  'too-many-rows/table': () => ({
    message: `The table has more than ${countOf(LIMITS.rows, 'row')}, which is the limit.`,
    remedy: 'Save a copy that holds a random sample of the rows.',
  }),
  'too-many-columns': ({ count }: { count: number }) => ({
    message: `The table has ${countOf(count, 'column')}; the limit is ${countOf(LIMITS.columns, 'column')}.`,
    remedy: 'Save a copy with only the columns that the analysis needs.',
  }),
  'empty-file/table': (_: object, { file }: File) => ({ message: `${file} is empty.`, remedy: EXPORT_AGAIN }),
  'no-rows/header-only': (_: object, { file }: File) => ({
    message: `${file} has column names but no rows below them.`,
    remedy: EXPORT_AGAIN,
  }),
  'empty-file/from-header-row': nothingBelow,
  'no-rows/from-header-row': nothingBelow,
  'no-header': ({ options }: WithOptions, { line }: Line) => ({
    message: `Line ${line} holds values where the column names should be.`,
    remedy: `Add a first row that names the columns. If line ${line} does name them, set import.headerRow to ${line}.`,
    fixes: [importFix(`Line ${line} holds the names`, options, { headerRow: line })],
  }),
  'ambiguous-row-names': ({ header, options }: WithOptions & { header: string[] }) => ({
    message:
      `Each row has one cell more than the header, and its last is blank. Either it starts with a row name and ` +
      `"${header.at(-1)}" is blank, or it starts with "${header[0]}" and ends with a separator.`,
    remedy: 'Say which: set import.rowNames to true or false.',
    fixes: [
      importFix('The first cell is a row name', options, { rowNames: true }),
      importFix(`The first cell is "${header[0]}"`, options, { rowNames: false }),
    ],
  }),
  'unknown-column/import': ({ names }: { names: string[] }, { key, file, column }: At<'key' | 'file' | 'column'>) => ({
    message: `${key} names the column "${column}", which ${file} does not have.`,
    remedy: `${didYouMean(column, names)}Correct or remove it.`,
  }),
  'unknown-sheet': ({ wanted, sheets }: { wanted?: string; sheets: string[] }, { file }: File) =>
    offerSheets<ProblemWords>({ message: `${file} has no sheet "${wanted ?? ''}".`, remedy: '' }, { sheets }),
  'damaged-workbook': (_: object, { file }: File) => ({
    message: `${file} is damaged or incomplete.`,
    remedy: 'Open it in a spreadsheet program, and save it again as .xlsx or CSV.',
  }),
  'damaged-file': ({ kind }: { kind: 'gzip' | 'Parquet' }, { file }: File) => ({
    message: `${file} is a ${kind} file that is damaged or incomplete.`,
    remedy: 'Copy, download or export it again.',
  }),
  'file-too-large/unpacked': (_: object, { file }: File) => ({
    message: `${file} unpacks to more than ${describeBytes(LIMITS.tableBytes)}, which is the limit.`,
    remedy: 'Save a copy with fewer rows or columns.',
  }),
  'lzo-parquet': (_: object, { file }: File) => ({
    message: `${file} is compressed with LZO, which can't be read.`,
    remedy: 'Save it again with Snappy, Zstandard, gzip, Brotli or LZ4.',
  }),
  'only-nested-columns': ({ names }: { names: string[] }, { file }: File) => ({
    message: `No column of ${file} holds single values: in ${listed(names)}, a cell is a list, a record or the like.`,
    remedy: 'Flatten the table, so that each value has a column of its own, and save it again.',
  }),
  'workbook-too-large/bytes': (_: object, { file }: File) => ({
    message: `${file} unpacks to more than ${describeBytes(LIMITS.workbookBytes)}, which is the limit.`,
    remedy: SAVE_THE_SHEET,
  }),
  'workbook-too-large/cells': (_: object, { file }: File) => ({
    message: `${file} has sheets that span more than ${countOf(LIMITS.workbookCells, 'cell')}, which is the limit.`,
    remedy: SAVE_THE_SHEET,
  }),
  'too-large-for-workbook': ({ limit }: { limit: number }) => ({
    message: `The results take more than ${describeBytes(limit)} as a workbook, which is the limit.`,
    remedy: 'Export them as CSV only.',
  }),
} satisfies ProblemCatalogue;
