import type { Condition } from '#shared/analysis/schema';
import type { Flow } from '#shared/results/summary';
import { describeCondition } from '#shared/wording/cohort';
import { missingRows } from './columns';
import { countByCell, everyoneAndLevels, type Grouping, totalOver } from './grouping';
import type { Screening } from './screening';
import type { Column } from './table';

const MISSING_COLUMNS_SHOWN = 6;

export interface Filtered {
  conditions: Condition[];
  kept: Uint8Array;
  removed: number[];
}

/** Counts how the file's rows became the cohort, for everyone and each level. `described` are the feature columns. */
export function flowOf(filtered: Filtered, screening: Screening, grouping: Grouping, described: Column[]): Flow {
  const { conditions, kept, removed } = filtered;
  const { cellOf, cells } = grouping;
  const tally = (rows: number[]): Int32Array =>
    countByCell(
      grouping,
      rows.filter((row) => kept[row]),
    );
  const everyCell = cells.map((_, cell) => cell);
  const occurring = <T>(
    items: T[],
    counts: (item: T, i: number) => Int32Array,
  ): { item: T; perCell: Int32Array; total: number }[] =>
    items
      .map((item, i) => ({ item, perCell: counts(item, i) }))
      .map((found) => ({ ...found, total: totalOver(everyCell, found.perCell) }))
      .filter(({ total }) => total > 0);

  const rows = new Int32Array(cells.length);
  for (let row = 0; row < kept.length; row++) if (kept[row]) rows[cellOf[row]]++;
  const exclusions = occurring(screening.reasons, (_, reason) => tally(screening.excluded[reason]));
  const missing = occurring(described, (column) => tally(missingRows(column)))
    .sort((a, b) => b.total - a.total)
    .slice(0, MISSING_COLUMNS_SHOWN);
  return {
    filters: conditions.map((condition, i) => ({ condition: describeCondition(condition), removed: removed[i] })),
    exclusions: exclusions.map(({ item, total }) => ({ reason: item, rows: total })),
    missingColumns: missing.map(({ item }) => item.name),
    groups: everyoneAndLevels(grouping).map(({ name, cells: own }) => ({
      ...name,
      rows: totalOver(own, rows),
      excluded: exclusions.map(({ perCell }) => totalOver(own, perCell)),
      missing: missing.map(({ perCell }) => totalOver(own, perCell) / Math.max(1, totalOver(own, rows))),
    })),
  };
}
