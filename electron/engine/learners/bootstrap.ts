import type { Random } from '../stats/random';
import type { Rows } from '../stats/rows';

/** A bootstrap sample of whole units, as ascending indices into `unitOf`, which numbers each row's unit from 0. */
export function bootstrap(unitOf: Int32Array, unitCount: number, draws: number, random: Random): Rows {
  const times = new Int32Array(unitCount);
  for (let draw = 0; draw < draws; draw++) times[Math.floor(random() * unitCount)]++;
  let length = 0;
  for (let place = 0; place < unitOf.length; place++) length += times[unitOf[place]];
  const places = new Int32Array(length);
  for (let place = 0, filled = 0; place < unitOf.length; place++) {
    for (let left = times[unitOf[place]]; left > 0; left--) places[filled++] = place;
  }
  return places;
}
