/** Beyond these a table or an analysis is refused, before memory is spent. */
export const LIMITS = {
  rows: 20_000_000,
  columns: 5_000,
  cellBytes: 1_000_000,
  classes: 1_000,
  groupCells: 10_000,
} as const;
