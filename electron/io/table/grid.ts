import type { Notice } from '#shared/table-info';

/** Text to be judged like any other, or a number that the file stores as one, which no decimal mark can change. */
export type GridCell = string | number;

/** The rows of a file that stores cells, such as a sheet, in place of lines of text. All are equally long. */
export interface Grid {
  rows: GridCell[][];
  /** The number by which a person would find each row. */
  lines: Int32Array;
}

/** Something that the format said of some cells, and their values no longer show. */
export interface CellRemark {
  code: string;
  /** The notice, up to the names of its columns. */
  says: string;
  /** Set if the cells have no value, so that their column can't be used. */
  question?: { finding: string; remedy: string };
}

export interface StoredTable {
  grid: Grid;
  blankRows: number;
  /** For each remark, by field, the lines of its cells. */
  remarks: Map<CellRemark, Map<number, number[]>>;
  notices: Notice[];
}
