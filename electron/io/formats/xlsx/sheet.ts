import type { CellObject, Range, WorkSheet } from '@e965/xlsx';
import { LIMITS } from '#shared/limits';
import { refuse } from '#shared/problem';
import type { Notice } from '#shared/table-info';
import { noticeFor } from '#shared/wording/notices';
import type { CellRemark, CellRemarks, Grid, GridCell } from '../../table/grid';
import { cellReader, type CellRules } from './cell-value';
import { refuseDamaged } from './limits';

export interface SheetRules extends CellRules {
  file: string;
  /** The workbook asks to be calculated when it is opened, as do those that a program wrote. */
  awaitsCalculation: boolean;
}

export interface SheetContent {
  rows: Grid;
  blankRows: number;
  remarks: CellRemarks;
  notices: Notice[];
}

type Remark = (remark: CellRemark, row: number, field: number) => void;

function isFormula(cell: CellObject): boolean {
  return cell.f !== undefined || cell.F !== undefined;
}

/** A program that can't calculate stores no result, or else 0 for every formula. */
function uncalculatedTest(data: CellObject[][], rules: SheetRules): (cell: CellObject, field: number) => boolean {
  const calculated = new Set<number>();
  if (rules.awaitsCalculation) {
    data.forEach((cells) => cells.forEach((cell, field) => isFormula(cell) && cell.v && calculated.add(field)));
  }
  return (cell, field) =>
    isFormula(cell) && (cell.t === 'z' || (rules.awaitsCalculation && cell.v === 0 && !calculated.has(field)));
}

/** A merge is filled across only in a row of figures: elsewhere it is a title, a heading or a note. */
function fillMerges(rows: (GridCell[] | undefined)[], merges: Range[], width: number, remark: Remark): void {
  for (const { s: first, e: last } of merges) {
    const value = rows[first.r]?.[first.c] ?? '';
    if (value === '') continue;
    for (let row = first.r; row <= Math.min(last.r, rows.length - 1); row++) {
      const cells = rows[row];
      if (!cells) continue;
      const isFigures = last.c > first.c && cells.some((cell) => typeof cell === 'number');
      for (let field = first.c; field <= Math.min(isFigures ? last.c : first.c, width - 1); field++) {
        if (row === first.r && field === first.c) continue;
        cells[field] = value;
        remark('merged-cells', row, field);
      }
    }
  }
}

/** A sheet's rows that show anything, with what its formats, merges and formulas say of their cells. */
export function readSheet(sheet: WorkSheet, rules: SheetRules): SheetContent {
  const { file } = rules;
  const data = (sheet['!data'] ?? []) as CellObject[][];
  const remarks: CellRemarks = new Map();
  const remark: Remark = (kind, row, field) => {
    const fields = remarks.get(kind) ?? new Map<number, number[]>();
    const lines = fields.get(field) ?? [];
    lines.push(row + 1);
    remarks.set(kind, fields.set(field, lines));
  };
  const valueOf = cellReader(rules);
  const isUncalculated = uncalculatedTest(data, rules);
  const shown: (GridCell[] | undefined)[] = [];
  let width = 0;
  data.forEach((cells, row) =>
    cells.forEach((cell, field) => {
      if (cell.t === 'n' && !Number.isFinite(cell.v)) refuseDamaged(file);
      const [value, kind] = isUncalculated(cell, field) ? (['', 'formulas-not-calculated'] as const) : valueOf(cell);
      if (kind) remark(kind, row, field);
      if (value === '') return;
      if (field >= LIMITS.columns) refuse('too-many-columns', { count: field + 1 }, { file });
      if (typeof value === 'string' && value.length > LIMITS.cellBytes)
        refuse('cell-too-large', {}, { file, line: row + 1 });
      if (sheet['!cols']?.[field]?.hidden) remark('hidden-columns', row, field);
      (shown[row] ??= [])[field] = value;
      width = Math.max(width, field + 1);
    }),
  );
  fillMerges(shown, sheet['!merges'] ?? [], width, remark);

  const lines = Int32Array.from(Object.keys(shown), (row) => Number(row) + 1);
  const rows = Array.from(lines, (line) => Array.from({ length: width }, (_, field) => shown[line - 1]?.[field] ?? ''));
  const hidden = lines.filter((line) => sheet['!rows']?.[line - 1]?.hidden).length;
  const notices = hidden > 0 ? [noticeFor('hidden-rows', { count: hidden })] : [];
  return { rows: { rows, lines }, blankRows: shown.length - lines.length, remarks, notices };
}
