import { foldLabel } from '#shared/names';
import { refuse } from '#shared/problem';
import { asCategories, useColumn, useNumbers } from '../../data/columns';
import { type OutcomeSettings, recoded } from '../../data/outcome';
import type { Column, NumberColumn, Table } from '../../data/table';
import { sharedFloats } from '../../stats/shared-arrays';

/** The spellings that need no `event`: the event's, then the non-event's. */
const YES_OR_NO = [
  ['1', '0'],
  ['true', 'false'],
  ['yes', 'no'],
];

type EventSettings = Pick<OutcomeSettings, 'target' | 'event'>;

function inRange(
  table: Table,
  target: string,
  { min = -Infinity, max = Infinity }: { min?: number; max?: number },
): Float64Array {
  const { values } = useNumbers(table, target, 'event');
  const y = sharedFloats(values.length);
  for (let row = 0; row < y.length; row++)
    y[row] = Number.isNaN(values[row]) ? NaN : Number(values[row] >= min && values[row] <= max);
  return y;
}

/** A column of 0 and 1 is its own outcome, which spares turning a million numbers into levels. */
function isZeroOrOne(column: Column): column is NumberColumn {
  return column.type === 'number' && column.values.every((value) => value === 0 || value === 1 || Number.isNaN(value));
}

/** The values of the target that are the event. Undefined if it is a range, or goes without saying. */
export function namedEvents({ event }: EventSettings): string[] | undefined {
  if (event === undefined || (typeof event === 'object' && !Array.isArray(event))) return undefined;
  return [event].flat().map(String);
}

/** 1 for each row whose target is the event, whenever that happened; 0 for the others; NaN where it is missing. */
export function readEvents(table: Table, { target = '', event }: EventSettings): Float64Array {
  if (typeof event === 'object' && !Array.isArray(event)) return inRange(table, target, event);
  const found = useColumn(table, target, 'target');
  if (event === undefined && isZeroOrOne(found)) return found.values;
  const column = asCategories(found);
  const levels = column.levels.map(foldLabel);
  const place = { key: 'event', file: table.file, column: found.name };
  const named =
    namedEvents({ event }) ?? YES_OR_NO.find((pair) => levels.every((level) => pair.includes(level)))?.slice(0, 1);
  if (!named) return refuse('no-event', { values: column.levels, isNumber: found.type === 'number' }, place);
  const events = named.map(foldLabel);
  // A month with no event at all is possible. One with two values, neither of them the event, is spelled another way.
  if (levels.length > 1 && !levels.some((level) => events.includes(level)))
    refuse('unknown-event', { named, values: column.levels }, place);
  return recoded(column, (label) => Number(events.includes(label)));
}
