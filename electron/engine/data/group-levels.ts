import type { GroupSpec } from '#shared/analysis/schema';
import { type Period, periodLabel, periodNumber } from '#shared/calendar';
import { foldLabel } from '#shared/names';
import { refuse } from '#shared/problem';
import { bandLabels, MISSING_LEVEL } from '#shared/wording/cohort';
import { asCategories, findColumn, isMissing, labelAt, useCategories, useColumn, useNumbers } from './columns';
import { type CategoryColumn, placeOf, type Table } from './table';

function bands(table: Table, name: string, cuts: number[]): CategoryColumn {
  const { values } = useNumbers(table, name, 'groups');
  const codes = new Int32Array(table.rows);
  for (let row = 0; row < table.rows; row++) {
    let band = 0;
    while (band < cuts.length && values[row] >= cuts[band]) band++;
    codes[row] = Number.isNaN(values[row]) ? -1 : band;
  }
  return { name, type: 'category', codes, levels: bandLabels(cuts) };
}

/** A date column that the analysis reads under `key`, as the periods that occur in it, in order of time. */
export function usePeriods(table: Table, name: string, period: Period, key: string): CategoryColumn {
  const column = useColumn(table, name, key);
  const values = new Float64Array(table.rows).fill(NaN);
  for (let row = 0; row < table.rows; row++) {
    if (isMissing(column, row)) continue;
    if (column.type !== 'date') {
      const place = { key, ...placeOf(table, row, column), column: column.name };
      refuse('period-needs-dates', { period, value: labelAt(column, row) ?? '' }, place);
    }
    values[row] = periodNumber(column.values[row], period);
  }
  const numbered = asCategories({ name: column.name, type: 'number', values });
  return { ...numbered, levels: numbered.levels.map((number) => periodLabel(Number(number), period)) };
}

/** A group column's levels before any are merged. */
export function unmergedLevels(table: Table, { column, cuts, period }: GroupSpec): CategoryColumn {
  if (period) return usePeriods(table, column, period, 'groups');
  return cuts ? bands(table, column, cuts) : useCategories(table, column, 'groups');
}

/** Refuses a merge that names a level which the table lacks, as that is most often a slip of typing. */
export function requireMerged(table: Table, { name, levels }: CategoryColumn, { merge = {} }: GroupSpec): void {
  const { file } = findColumn(table, name)?.origin?.table ?? table;
  const present = new Set([...levels, MISSING_LEVEL].map(foldLabel));
  for (const level of Object.values(merge).flat().map(String)) {
    if (!present.has(foldLabel(level)))
      refuse('merge-unknown-level', { level, levels }, { key: 'groups', file, column: name });
  }
}

/** What a level is called once the group's levels are merged. */
export function mergedName({ merge = {} }: GroupSpec): (level: string) => string {
  const into = new Map(
    Object.entries(merge).flatMap(([merged, levels]) => levels.map((level) => [foldLabel(String(level)), merged])),
  );
  return (level) => into.get(foldLabel(level)) ?? level;
}
