import { refuse } from '#shared/problem';
import { lostReason } from '#shared/wording/risk-rows';
import { placeOfCell, useNumbers } from '../../data/columns';
import type { OutcomeReader, OutcomeSettings } from '../../data/outcome';
import { lackingValue } from '../../data/screening';
import type { Table } from '../../data/table';
import { rowsWhere } from '../../stats/rows';
import { sharedFloats } from '../../stats/shared-arrays';
import { sumAt } from '../../stats/summaries';
import { readEvents } from './event';

/** Each row's time of the event, or the time at which it was last seen without it. */
export function timesOf(table: Table, column: string): Float64Array {
  const { values } = useNumbers(table, column, 'horizon.column');
  const row = values.findIndex((time) => time < 0);
  if (row >= 0)
    refuse('negative-time', { time: values[row] }, { key: 'horizon.column', ...placeOfCell(table, row, column) });
  return values;
}

/** The rows whose follow-up ended before the horizon, with no event. */
function earlyExits(events: Float64Array, times: Float64Array, within: number): number[] {
  return [...rowsWhere(events.length, (row) => events[row] === 0 && times[row] < within)];
}

function readOutcome(table: Table, settings: OutcomeSettings): Float64Array {
  const { horizon } = settings;
  const events = readEvents(table, settings);
  if (!horizon) return events;
  const times = timesOf(table, horizon.column);
  const y = sharedFloats(events.length);
  for (let row = 0; row < y.length; row++)
    y[row] = Number.isNaN(times[row]) ? NaN : events[row] * Number(times[row] <= horizon.within);
  const early = earlyExits(events, times, horizon.within);
  if (early.length > 0 && !horizon.earlyExit) {
    const place = { key: 'horizon.earlyExit', ...placeOfCell(table, early[0], horizon.column) };
    const known = y.filter((outcome) => !Number.isNaN(outcome));
    refuse(
      'early-exits',
      { horizon, early: early.length, rows: known.length, events: known.filter(Boolean).length },
      place,
    );
  }
  if (horizon.earlyExit === 'lost') for (const row of early) y[row] = NaN;
  return y;
}

/** The rows that are lost to follow-up. None unless the analysis says that early exits are. */
export function lostRows(table: Table, settings: OutcomeSettings): number[] {
  const { horizon } = settings;
  if (horizon?.earlyExit !== 'lost') return [];
  return earlyExits(readEvents(table, settings), timesOf(table, horizon.column), horizon.within);
}

/** 1 for an event, within the horizon if there is one, and 0 for a non-event. */
export const eventOutcome: OutcomeReader = {
  keys: ['event', 'horizon'],
  read: readOutcome,
  // Events are scarce, so each part gets its share of them.
  strata: 2,
  exclusions(table, settings) {
    const { horizon } = settings;
    if (!horizon) return [];
    return [
      ...lackingValue(table, horizon.column, 'horizon.column'),
      { reason: lostReason(horizon), rows: lostRows(table, settings) },
    ];
  },
  check({ table, included }, y, { target = '' }) {
    const events = sumAt(y, included);
    if (events === 0 || events === included.length)
      refuse(
        'one-outcome',
        { isEvent: events > 0, rows: included.length },
        { key: 'event', file: table.file, column: target },
      );
  },
};
