import * as z from 'zod';
import type { ColumnType } from '../table-info';

/** Which rows: a run's test rows or `newData`, or those of the file that a saved calibration was applied to. */
export const rowSourceSchema = z.enum(['test', 'new', 'applied']);
export type RowSource = z.output<typeof rowSourceSchema>;

export const rowQuerySchema = z.strictObject({
  start: z.int().min(0),
  count: z.int().min(0).max(1000),
  sort: z.strictObject({ column: z.string(), descending: z.boolean() }).optional(),
  /** All must hold. `min` and `max` are inclusive; text is compared without regard to case or spacing. */
  filters: z
    .array(
      z.strictObject({
        column: z.string(),
        min: z.number().optional(),
        max: z.number().optional(),
        contains: z.string().optional(),
        /** The whole cell. Empty text finds the missing values. */
        equals: z.string().optional(),
        /** Whole words of the cell: `male` is not found in `female`. */
        words: z.string().optional(),
        /** Keeps the rows that fail instead. */
        negated: z.boolean().optional(),
      }),
    )
    .optional(),
  /** The `pairs` of an audited group. */
  group: z.array(z.tuple([z.string(), z.string()])).optional(),
});
export type RowQuery = z.output<typeof rowQuerySchema>;

/** A date is ISO text; null is missing; an unbounded end is ±Infinity. */
export type Cell = string | number | null;

export interface RowPage {
  /** As in the exported CSV: `cp_row`, the input's columns, then the results. */
  columns: {
    name: string;
    type: ColumnType;
    /** In a page of no rows: some of the column's texts, by which to size it and to shorten them unalike. */
    labels?: string[];
  }[];
  /** Rows that pass the filters. */
  total: number;
  rows: Cell[][];
}

/** How one row's answer came about. */
export interface RowDetail {
  row: number;
  group: string;
  /** f(x), on the target's scale; for outliers the score. Absent for classes. */
  prediction?: number;
  u?: number;
  /** One for the row; with classes, one for each. `threshold` is null for Jackknife+ and CV+, which have none. */
  thresholds: {
    class?: string;
    probability?: number;
    inSet?: boolean;
    threshold: number | null;
    rank: number | null;
    calibrationRows: number;
  }[];
}
