/** Beyond these a table or an analysis is refused, before memory is spent. */
export const LIMITS = {
  rows: 20_000_000,
  columns: 5_000,
  cellBytes: 1_000_000,
  rowBytes: 10_000_000,
  /** Places in a file are 32-bit signed numbers. */
  tableBytes: 2_000_000_000,
  /** The XML inside an .xlsx file, unpacked. */
  workbookBytes: 400_000_000,
  workbookCells: 50_000_000,
  analysisBytes: 5_000_000,
  classes: 1_000,
  groupCells: 10_000,
} as const;
