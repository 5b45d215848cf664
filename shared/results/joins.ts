import type { ImportOptions } from '../analysis/import';
import type { KeyPair } from '../analysis/join';
import type { Notice } from '../table-info';
import type { GroupName } from './group-key';

/** A file whose columns were added to a table. */
export interface JoinedSource {
  file: string;
  sha256: string;
  /** If several files were stacked: each of them. `sha256` is then the hash of their hashes. */
  parts?: { file: string; sha256: string }[];
  rows: number;
  notices: Notice[];
  on: KeyPair[];
  /** Each added column's name in this file, and its name in the table. */
  columns: [from: string, name: string][];
  /** The options that say what its columns mean, which carry over to next month's file. */
  import: ImportOptions;
  /** The table's rows that have no partner in it. */
  unmatched: number;
  /** Each level's rows that pass the filter, and how many of those have no partner. Absent if every row has one. */
  groups?: (GroupName & { rows: number; unmatched: number })[];
}
