import type { Rows } from './rows';
import { sortInPlace } from './select';

/** The distinct scores of some rows, ascending, with the events and non-events at each. */
export interface ScoreTable {
  scores: Float64Array;
  events: Int32Array;
  nonEvents: Int32Array;
  eventCount: number;
  nonEventCount: number;
}

/** `isEvent` says which of the `places` had the event. Places whose score is NaN are left out. */
export function scoreTableOf(values: Float64Array, places: Rows, isEvent: (place: number) => boolean): ScoreTable {
  // Events fill the array from its start and the others from its end, so one array serves both.
  const both = new Float64Array(places.length);
  let [front, back] = [0, both.length];
  for (let i = 0; i < places.length; i++) {
    const value = values[places[i]];
    if (!Number.isNaN(value)) both[isEvent(places[i]) ? front++ : --back] = value;
  }
  const [withEvent, without] = [both.subarray(0, front), both.subarray(back)].map(sortInPlace);
  const [scores, events, nonEvents] = [
    new Float64Array(places.length),
    new Int32Array(places.length),
    new Int32Array(places.length),
  ];
  let count = 0;
  for (let i = 0, j = 0; i < withEvent.length || j < without.length; count++) {
    const score =
      j === without.length || (i < withEvent.length && withEvent[i] < without[j]) ? withEvent[i] : without[j];
    scores[count] = score;
    for (; i < withEvent.length && withEvent[i] === score; i++) events[count]++;
    for (; j < without.length && without[j] === score; j++) nonEvents[count]++;
  }
  return {
    scores: scores.subarray(0, count),
    events: events.subarray(0, count),
    nonEvents: nonEvents.subarray(0, count),
    eventCount: withEvent.length,
    nonEventCount: without.length,
  };
}

function mergeTwo(a: ScoreTable, b: ScoreTable): ScoreTable {
  const most = a.scores.length + b.scores.length;
  const [scores, events, nonEvents] = [new Float64Array(most), new Int32Array(most), new Int32Array(most)];
  let count = 0;
  for (let i = 0, j = 0; i < a.scores.length || j < b.scores.length; count++) {
    const score = Math.min(i < a.scores.length ? a.scores[i] : Infinity, j < b.scores.length ? b.scores[j] : Infinity);
    scores[count] = score;
    if (i < a.scores.length && a.scores[i] === score) {
      events[count] = a.events[i];
      nonEvents[count] = a.nonEvents[i++];
    }
    if (j < b.scores.length && b.scores[j] === score) {
      events[count] += b.events[j];
      nonEvents[count] += b.nonEvents[j++];
    }
  }
  return {
    scores: scores.subarray(0, count),
    events: events.subarray(0, count),
    nonEvents: nonEvents.subarray(0, count),
    eventCount: a.eventCount + b.eventCount,
    nonEventCount: a.nonEventCount + b.nonEventCount,
  };
}

/** The table of several tables' rows together. Merging costs far less than sorting those rows again. */
export function mergeTables(tables: ScoreTable[]): ScoreTable {
  if (tables.length === 0) return scoreTableOf(new Float64Array(0), new Int32Array(0), Boolean);
  if (tables.length === 1) return tables[0];
  const half = tables.length >> 1;
  return mergeTwo(mergeTables(tables.slice(0, half)), mergeTables(tables.slice(half)));
}
