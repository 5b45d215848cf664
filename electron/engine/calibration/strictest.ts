import type { GroupPair } from '#shared/results/group-key';
import type { CalibratedLevel, Strictest } from '#shared/results/risk';
import { groupName } from '#shared/wording/cohort';
import { type GroupIndex, levelsWithCells } from '../data/grouping';
import { joinRows, type Rows } from '../stats/rows';
import type { Stratum, ThresholdRule } from './stratum';

/** A level's own calibration rows, and the threshold that they alone would set. Everyone has no pairs. */
export interface LevelStratum extends Stratum {
  pairs: GroupPair[];
  cells: number[];
}

export interface StrictestChoice {
  /** The most cautious of `kept`, whose threshold everyone gets. */
  setBy: LevelStratum;
  /** Everyone, and each level whose promise is kept. */
  kept: LevelStratum[];
  /** Levels with too few rows: else one odd row of theirs would set everyone's threshold. */
  leftOut: LevelStratum[];
}

/** The largest of the pooled threshold and each level's own. A larger one only covers more, so it keeps every promise. */
export function strictestChoice(
  groups: GroupIndex,
  columns: number[],
  membersOfCell: Rows[],
  leastLevelRows: number,
  rule: ThresholdRule,
): StrictestChoice {
  const stratumOf = (pairs: GroupPair[], cells: number[]): LevelStratum => ({
    pairs,
    cells,
    ...rule(joinRows(cells.map((cell) => membersOfCell[cell]))),
  });
  const levels = levelsWithCells(groups)
    .filter(({ column }) => columns.includes(column))
    .map(({ pair, cells }) => stratumOf([pair], cells));
  const isKept = ({ members, threshold }: Stratum): boolean => threshold < Infinity && members.length >= leastLevelRows;
  const kept = [stratumOf([], [...groups.cells.keys()]), ...levels.filter(isKept)];
  const setBy = kept.reduce((strictest, level) => (level.threshold > strictest.threshold ? level : strictest));
  return { setBy, kept, leftOut: levels.filter((level) => !isKept(level)) };
}

/** The same as the summary gives it. */
export function strictestOf({ strictest }: { strictest?: StrictestChoice }): Strictest | undefined {
  const described = ({ pairs, members }: LevelStratum): CalibratedLevel => ({
    ...groupName(pairs),
    calibrationRows: members.length,
  });
  return strictest && { setBy: described(strictest.setBy), leftOut: strictest.leftOut.map(described) };
}
