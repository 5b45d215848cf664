import type { KeyPair, Unmatched } from './analysis/join';
import type { Problem } from './problem';

/** `text` is a column of ids or free text: nearly every value differs. */
export type ColumnType = 'number' | 'category' | 'date' | 'text';

/** A repair or a guess made while reading a table. Each reaches the report. */
export interface Notice {
  code: string;
  message: string;
  column?: string;
  /** Marks that were read as missing among categories, and that `import.notMissing` can keep. */
  marks?: string[];
}

export interface Dialect {
  format: 'text' | 'xlsx' | 'parquet';
  delimiter?: string;
  decimal: '.' | ',';
  /** Only when the user chose one. */
  encoding?: string;
  /** 0 in Parquet, where the names are no row. */
  headerRow: number;
  sheet?: string;
  sheets?: string[];
}

export interface ColumnInfo {
  name: string;
  type: ColumnType;
  missing: number;
  /** Distinct values, counted up to 1,000. */
  distinct: number;
  /** Row names, a record or patient number, or free text: no feature by default. */
  idLike: boolean;
  /** Id-like columns: whether a value occurs twice, as a patient's number does with several visits. */
  repeats?: boolean;
  /** Numbers; dates as milliseconds since 1970. */
  mean?: number;
  min?: number;
  max?: number;
  quartiles?: [number, number, number];
  /** Counts in equal bins from `min` to `max`. */
  histogram?: number[];
  /** Label and count, commonest first: categories, and numbers with few distinct values. At most 1,000. */
  levels?: [string, number][];
  /** Why the column can't be used until a question is answered; the answers are its `fixes`. */
  question?: Problem;
}

/** What the screens and `inspect` know of a table. */
export interface TableInfo {
  /** The file's name, without its folder. */
  file: string;
  sha256: string;
  rows: number;
  columns: ColumnInfo[];
  dialect: Dialect;
  notices: Notice[];
  /** The first rows, as read: null is a missing value. */
  preview: (string | null)[][];
  /** One for each join that was asked for. `columns` and `preview` hold the columns of those that were made. */
  joins?: JoinInfo[];
}

/** What the screens know of a join. Each part is present if the work got that far. */
export interface JoinInfo {
  read?: { sha256: string; rows: number; dialect: Dialect; notices: Notice[]; columns: string[] };
  /** The likeliest key, for a join that has none yet. */
  guess?: KeyPair[];
  made?: { columns: [from: string, name: string][]; unmatched: Unmatched };
  problem?: Problem;
}
