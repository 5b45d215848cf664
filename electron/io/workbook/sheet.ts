/** Null and NaN are blank. */
export type SheetCell = string | number | Date | null;

/** A table to be written to a workbook. */
export interface Sheet {
  name: string;
  header: string[];
  rowCount: number;
  /** The rows from `start` to before `end`. They are asked for a few at a time. */
  rows(start: number, end: number): SheetCell[][];
}

/** What Excel can hold. A sheet has 2²⁰ rows, and the header takes one. */
export const EXCEL = { rows: 2 ** 20 - 1, cellCharacters: 32_767 } as const;
