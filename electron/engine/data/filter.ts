import { DAY } from '#shared/calendar';
import type { Condition } from '#shared/analysis/schema';
import { foldLabel } from '#shared/names';
import { refuse } from '#shared/problem';
import { MISSING_LEVEL } from '#shared/wording/cohort';
import { labelAt, useCategories, useColumn, useNumbers } from './columns';
import type { Table } from './table';

function inRange(table: Table, { column, min, max }: Condition): (row: number) => boolean {
  if (min === undefined && max === undefined) return () => true;
  const { type, values, name } = useNumbers(table, column, 'filter', true);
  if ([min, max].some((bound) => bound !== undefined && (typeof bound === 'string') !== (type === 'date'))) {
    refuse('bad-filter', { type }, { key: 'filter', column: name });
  }
  const least = typeof min === 'string' ? Date.parse(min) : (min ?? -Infinity);
  // A last day includes all of its hours.
  const most = typeof max === 'string' ? Date.parse(max) + DAY - 1 : (max ?? Infinity);
  return (row) => values[row] >= least && values[row] <= most;
}

function inList(table: Table, { column, in: allowed }: Condition): (row: number) => boolean {
  if (!allowed) return () => true;
  const { codes, levels } = useCategories(table, column, 'filter');
  const wanted = new Set(allowed.map((value) => foldLabel(String(value))));
  const passes = levels.map((level) => wanted.has(foldLabel(level)));
  const missingPasses = wanted.has(MISSING_LEVEL);
  return (row) => (codes[row] < 0 ? missingPasses : passes[codes[row]]);
}

/** Which rows meet every condition, and how many each removed of those left by the ones before it. */
export function applyFilter(
  table: Table,
  conditions: Condition[],
  exemption?: (condition: Condition) => (row: number) => boolean,
): { kept: Uint8Array; removed: number[] } {
  const kept = new Uint8Array(table.rows).fill(1);
  const removed = conditions.map((condition) => {
    const withinRange = inRange(table, condition);
    const listed = inList(table, condition);
    const exempt = exemption?.(condition);
    let count = 0;
    for (let row = 0; row < table.rows; row++) {
      if (!kept[row] || (withinRange(row) && listed(row)) || exempt?.(row)) continue;
      kept[row] = 0;
      count++;
    }
    return count;
  });
  return { kept, removed };
}

/** Whether a row comes after the period that a condition chose. Labels that start with a year sort in order of time. */
export function isAfterPeriod(table: Table, { column, max, in: listed }: Condition): (row: number) => boolean {
  const found = useColumn(table, column, 'filter');
  const last = listed?.map(String).sort().at(-1) ?? String(max);
  return (row) => (labelAt(found, row) ?? '') > last;
}
