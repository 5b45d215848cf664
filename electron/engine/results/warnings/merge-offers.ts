import type { Analysis } from '#shared/analysis/schema';
import { setupOf } from '#shared/specs/catalogue';
import type { MergeOffer } from '#shared/wording/merges';
import { balancedColumns } from '../../calibration/balancing';
import type { GroupIndex } from '../../data/grouping';

/** How many sound levels, smallest first, may be drawn in to make the merged one large enough. */
const MOST_DRAWN_IN = 3;

/** For each balanced column, the levels to merge so that none of its groups has under `least` calibration rows. */
export function mergeOffers(
  index: GroupIndex,
  rowsInCell: Int32Array,
  least: number,
  analysis: Analysis,
): MergeOffer[] {
  const balanced = balancedColumns(analysis);
  return balanced.flatMap((column) => {
    const { levels } = index.columns[column];
    const crossed = setupOf(analysis).balance.levelsOnly ? [] : balanced.filter((other) => other !== column);
    // Each level's rows in each combination of the other columns.
    const parts = levels.map(() => new Map<string, number>());
    index.cells.forEach((cell, place) => {
      const [own, others] = [parts[cell[column]], crossed.map((other) => cell[other]).join()];
      own.set(others, (own.get(others) ?? 0) + rowsInCell[place]);
    });
    const suffices = (merged: number[]): boolean => {
      const sums = new Map<string, number>();
      for (const level of merged)
        for (const [others, rows] of parts[level]) sums.set(others, (sums.get(others) ?? 0) + rows);
      return [...sums.values()].every((rows) => rows >= least);
    };
    const sizes = parts.map((own) => [...own.values()].reduce((sum, rows) => sum + rows, 0));
    const bySize = [...levels.keys()].sort((a, b) => sizes[a] - sizes[b]);
    const small = bySize.filter((level) => !suffices([level]));
    const sound = bySize.filter((level) => suffices([level]));
    const { cuts, period } = analysis.groups[column];
    for (let drawn = 0; small.length > 0 && drawn <= Math.min(MOST_DRAWN_IN, sound.length - 1); drawn++) {
      const merged = [...small, ...sound.slice(0, drawn)].sort((a, b) => a - b);
      // Bands and periods are merged only with their neighbours.
      const isRun = merged[merged.length - 1] - merged[0] === merged.length - 1;
      if (suffices(merged) && (isRun || !(cuts ?? period))) {
        return { column: analysis.groups[column].column, levels: merged.map((level) => levels[level]), all: levels };
      }
    }
    return [];
  });
}
