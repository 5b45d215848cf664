import type { Needs } from './diagnostics';
import type { GroupName } from './group-key';
import type { RowCounts, Warning } from './summary';

/** What a run would have to work with, known before anything is fitted. */
export interface Plan {
  rows: RowCounts;
  features: string[];
  classes?: string[];
  /** Each level, then each cell that sets a threshold when there are two balanced columns or more. */
  groups: (GroupName & { kind: 'level' | 'cell'; calibrationRows: number; testRows: number; tooSmall: boolean })[];
  needs: Needs;
  /** For Jackknife+ by real refits, from timing one. */
  estimatedSeconds?: number;
  /** Among them, with its fix, a better balance when cells are too small. */
  warnings: Warning[];
}
