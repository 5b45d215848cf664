import { Zip, ZipDeflate } from 'fflate';
import { refuse } from '#shared/problem';
import { blocks, type Runtime, stopIfCancelled } from '../../engine/runtime';
import { cellXml, isTooLong, textXml } from './cell-xml';
import { packageParts, SHEET_CLOSING, sheetOpening, sheetPath, STYLE } from './package-parts';
import { EXCEL, type Sheet, type SheetCell } from './sheet';

const CELLS_AT_ONCE = 5000;
/** Sizes in a zip are 32-bit numbers. */
const MOST_XML_BYTES = 4e9;
/** In characters. */
const WIDTH = { least: 12, dayAndTime: 19, most: 40 };

/** A, B … Z, AA. */
function columnLetters(place: number): string {
  return (place >= 26 ? columnLetters(Math.floor(place / 26) - 1) : '') + String.fromCharCode(65 + (place % 26));
}

/** A column must be wide enough for its dates, or Excel shows `####`. */
function widthOf(cell: SheetCell): number {
  if (cell instanceof Date) return WIDTH.dayAndTime;
  return typeof cell === 'string' ? Math.min(cell.length + 2, WIDTH.most) : 0;
}

/** A table too long for one sheet goes on in `name (2)` and so forth, each with the header. */
function continued(sheet: Sheet): Sheet[] {
  if (sheet.rowCount <= EXCEL.rows) return [sheet];
  return blocks(sheet.rowCount, EXCEL.rows).map(({ start, end }, place) => ({
    name: place === 0 ? sheet.name : `${sheet.name} (${place + 1})`,
    header: sheet.header,
    rowCount: end - start,
    rows: (from, to) => sheet.rows(start + from, start + to),
  }));
}

function* sheetXml(sheet: Sheet, onCut: () => void, runtime: Runtime): Iterable<string> {
  const { header, rowCount } = sheet;
  const letters = header.map((_, place) => columnLetters(place));
  const step = Math.ceil(CELLS_AT_ONCE / header.length);
  const top = [header, ...sheet.rows(0, Math.min(step, rowCount))];
  const widths = header.map((_, place) => Math.max(WIDTH.least, ...top.map((cells) => widthOf(cells[place]))));
  yield sheetOpening(`${letters.at(-1)}${rowCount + 1}`, widths);
  yield `<row r="1">${header.map((name, place) => textXml(name, `${letters[place]}1`, STYLE.header)).join('')}</row>`;
  for (const { start, end } of blocks(rowCount, step)) {
    stopIfCancelled(runtime);
    runtime.progress('Writing the workbook', start / rowCount);
    const rows = sheet.rows(start, end);
    for (const cells of rows) cells.filter(isTooLong).forEach(onCut);
    yield rows
      .map((cells, i) => {
        const row = start + i + 2;
        return `<row r="${row}">${cells.map((cell, place) => cellXml(cell, letters[place] + row)).join('')}</row>`;
      })
      .join('');
  }
  yield SHEET_CLOSING;
}

/**
 * An .xlsx file, a piece at a time, so that a million rows take no more memory than a thousand. The libraries that
 * write workbooks hold every cell at once. `onCut` is called for each cell whose text had to be shortened.
 */
export function* workbookBytes(tables: Sheet[], onCut: () => void, runtime: Runtime): Iterable<Uint8Array> {
  const sheets = tables.flatMap(continued);
  const packed: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    packed.push(chunk);
  });
  const parts: [path: string, pieces: Iterable<string>][] = [
    ...Object.entries(packageParts(sheets.map(({ name }) => name))).map(([path, xml]): [string, string[]] => [
      path,
      [xml],
    ]),
    ...sheets.map((sheet, place): [string, Iterable<string>] => [
      `xl/${sheetPath(place)}`,
      sheetXml(sheet, onCut, runtime),
    ]),
  ];
  let size = 0;
  for (const [path, pieces] of parts) {
    const entry = new ZipDeflate(path, { level: 1 });
    zip.add(entry);
    for (const piece of pieces) {
      const bytes = Buffer.from(piece);
      size += bytes.length;
      if (size > MOST_XML_BYTES) refuse('too-large-for-workbook', { limit: MOST_XML_BYTES });
      entry.push(bytes);
      yield* packed.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* packed;
}
