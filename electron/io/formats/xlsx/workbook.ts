// SheetJS no longer publishes to npm, where its last version has known vulnerabilities. This republication of it is
// pinned exactly, and has no dependencies or install script.
import { read, type WorkBook } from '@e965/xlsx';
import type { ImportOptions } from '#shared/analysis/import';
import { foldName } from '#shared/names';
import { refuse } from '#shared/problem';
import { noticeFor } from '#shared/wording/notices';
import type { Runtime } from '../../../engine/runtime';
import type { FileContent } from '../format';
import { readBytes, type TableFile } from '../table-file';
import { chooseSheet } from './choose-sheet';
import { checkedWorkbook, refuseDamaged } from './limits';
import { readSheet, type SheetContent } from './sheet';

/** SheetJS gives these, but its types leave them out. */
interface Calculation {
  CalcPr?: { fullCalcOnLoad?: string | boolean };
}

function parse(zip: Uint8Array, file: string): WorkBook {
  try {
    // `cellStyles` brings hidden rows and columns, and tells a formula with no result from one whose result is 0.
    return read(zip, { dense: true, cellNF: true, cellStyles: true, cellHTML: false });
  } catch {
    return refuseDamaged(file);
  }
}

/** The cells of the chosen sheet, or else of the first visible one that holds a table. */
export async function readWorkbook(source: TableFile, options: ImportOptions, runtime: Runtime): Promise<FileContent> {
  const file = source.name;
  const { bytes, sha256 } = readBytes(source, runtime);
  const { SheetNames: sheets, Sheets, Workbook } = parse(checkedWorkbook(bytes, file, runtime), file);
  if (sheets.length === 0) refuseDamaged(file);
  const rules = {
    file,
    date1904: Workbook?.WBProps?.date1904 ?? false,
    percentAsFraction: options.percentAsFraction ?? true,
    awaitsCalculation: /^(1|true)$/.test(String((Workbook as Calculation | undefined)?.CalcPr?.fullCalcOnLoad)),
  };
  const tables = new Map<string, SheetContent>();
  const tableOf = (name: string): SheetContent => {
    const table = tables.get(name) ?? readSheet(Sheets[name] ?? refuseDamaged(file), rules);
    tables.set(name, table);
    return table;
  };
  const choices = sheets.map((name, place) => ({
    name,
    isHidden: Boolean(Workbook?.Sheets?.[place]?.Hidden),
    isEmpty: Sheets[name] !== undefined && !Sheets[name]['!data']?.length,
    grid: () => tableOf(name).rows,
  }));
  const wanted = options.sheet;
  const chosen =
    wanted === undefined ? chooseSheet(choices) : choices.find(({ name }) => foldName(name) === foldName(wanted));
  if (!chosen) refuse('unknown-sheet', { wanted, sheets }, { key: 'import.sheet', file });
  const table = tableOf(chosen.name);
  const facts = { sheet: chosen.name, isHidden: chosen.isHidden, count: sheets.length };
  if (sheets.length > 1) table.notices.unshift(noticeFor('sheet-chosen', facts));
  return { ...table, sha256, dialect: { format: 'xlsx', sheet: chosen.name, sheets } };
}
