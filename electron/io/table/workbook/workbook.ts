import { read, type WorkBook } from '@e965/xlsx';
import type { ImportOptions } from '#shared/analysis/import';
import { foldName } from '#shared/names';
import { refuse } from '#shared/problem';
import type { Runtime } from '../../../engine/runtime';
import type { FileContent } from '../file-content';
import type { StoredTable } from '../grid';
import { chooseSheet } from './choose-sheet';
import { checkedWorkbook, refuseDamaged } from './limits';
import { readSheet } from './sheet';
import { offerSheets } from './offer-sheets';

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
export function readWorkbook(
  zip: Uint8Array,
  file: string,
  options: ImportOptions,
  runtime: Runtime,
): Omit<FileContent, 'sha256'> {
  const { SheetNames: sheets, Sheets, Workbook } = parse(checkedWorkbook(zip, file, runtime), file);
  if (sheets.length === 0) refuseDamaged(file);
  const rules = {
    file,
    date1904: Workbook?.WBProps?.date1904 ?? false,
    percentAsFraction: options.percentAsFraction ?? true,
    awaitsCalculation: /^(1|true)$/.test(String((Workbook as Calculation | undefined)?.CalcPr?.fullCalcOnLoad)),
  };
  const tables = new Map<string, StoredTable>();
  const tableOf = (name: string): StoredTable => {
    const table = tables.get(name) ?? readSheet(Sheets[name] ?? refuseDamaged(file), rules);
    tables.set(name, table);
    return table;
  };
  const choices = sheets.map((name, place) => ({
    name,
    isHidden: Boolean(Workbook?.Sheets?.[place]?.Hidden),
    isEmpty: Sheets[name] !== undefined && !Sheets[name]['!data']?.length,
    grid: () => tableOf(name).grid,
  }));
  const wanted = options.sheet;
  const chosen =
    wanted === undefined ? chooseSheet(choices) : choices.find(({ name }) => foldName(name) === foldName(wanted));
  if (!chosen) {
    const problem = { code: 'unknown-sheet', message: `${file} has no sheet "${wanted ?? ''}".`, remedy: '', file };
    refuse(offerSheets({ ...problem, key: 'import.sheet' }, { sheets }));
  }
  const table = tableOf(chosen.name);
  const message = `Read the ${chosen.isHidden ? 'hidden ' : ''}sheet "${chosen.name}", one of ${sheets.length} in the workbook.`;
  if (sheets.length > 1) table.notices.unshift({ code: 'sheet-chosen', message });
  return { source: table, dialect: { format: 'xlsx', sheet: chosen.name, sheets } };
}
