import type { Rows } from './rows';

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
  const [withEvent, without] = [both.subarray(0, front).sort(), both.subarray(back).sort()];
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
