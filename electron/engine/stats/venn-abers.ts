import type { ScoreTable } from './score-table';
import { countAtMost, countBelow } from './select';

type Point = [rows: number, events: number];

/** Positive if the way from a through b to c turns left. */
const turn = (a: Point, b: Point, c: Point): number => (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]);

/**
 * The isotonic fit at each score, with one more event at that score. The fit is the slope of the lower hull of the
 * cumulative sums. The added row starts before every score and passes them one by one, which moves one point each time,
 * so all of the fits take linear time (Vovk, Petej and Fedorova 2015, algorithms 1 and 2).
 */
function fitsWithEvent(events: Int32Array, nonEvents: Int32Array): Float64Array {
  const sums: Point[] = [[0, 0]];
  events.forEach((count, i) => sums.push([sums[i][0] + count + nonEvents[i], sums[i][1] + count]));
  const hull: Point[] = [[-1, -1]];
  for (const point of sums) {
    while (hull.length > 1 && turn(hull[hull.length - 2], hull[hull.length - 1], point) <= 0) hull.pop();
    hull.push(point);
  }
  // From here on the hull is a stack with its leftmost corner on top.
  hull.reverse();
  return Float64Array.from(events, (_, i) => {
    const [next, top] = hull.slice(-2);
    const moved: Point = [sums[i + 1][0] - 1, sums[i + 1][1] - 1];
    if (turn(top, next, moved) < 0) {
      hull.pop();
      while (hull.length > 1 && turn(moved, hull[hull.length - 1], hull[hull.length - 2]) <= 0) hull.pop();
      hull.push(moved);
    }
    return (next[1] - top[1]) / (next[0] - top[0]);
  });
}

/** Gives a score's Venn–Abers probability, p₁ / (1 − p₀ + p₁), from these calibration rows. */
export function vennAbers({ scores, events, nonEvents }: ScoreTable): (score: number) => number {
  const withEvent = fitsWithEvent(events, nonEvents);
  // Adding a non-event is adding an event with the outcomes swapped and the order reversed.
  const withNonEvent = fitsWithEvent(nonEvents.toReversed(), events.toReversed())
    .reverse()
    .map((fit) => 1 - fit);
  return (score) => {
    const p1 = withEvent[countBelow(scores, score)] ?? 1;
    const p0 = withNonEvent[countAtMost(scores, score) - 1] ?? 0;
    return p1 / (1 - p0 + p1);
  };
}
