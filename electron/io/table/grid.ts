/** Text to be judged like any other, or a number that the file stores as one, which no decimal mark can change. */
export type GridCell = string | number;

/** The rows of a file that stores cells, such as a sheet, in place of lines of text. All are equally long. */
export interface Grid {
  rows: GridCell[][];
  /** The number by which a person would find each row. */
  lines: Int32Array;
}

/** Something that the format said of some cells, and that their values no longer show. Each is a notice's code. */
export type CellRemark =
  | 'durations'
  | 'stored-percentages'
  | 'shown-percentages'
  | 'merged-cells'
  | 'hidden-columns'
  | 'formulas-not-calculated';

/** For each remark, by field, the lines of its cells. */
export type CellRemarks = Map<CellRemark, Map<number, number[]>>;
