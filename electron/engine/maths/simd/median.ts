import { selectInPlace } from '../select';
import { kernelWithRoom } from './kernel';

export interface Middle {
  median: number;
  least: number;
  most: number;
}

const SAMPLE = 128;
/** The sample's 51st and 78th values hold the median of all between them about 98 times in 100. */
const MARGIN = 13;
/** The room holds the four figures of a sift, then the values, then those that it keeps. */
const VALUES_AT = 4;

/** The value of that rank, or halfway to the next. */
function valueAt(values: Float64Array, rank: number, halfway: boolean): number {
  const first = selectInPlace(values, rank);
  if (!halfway) return first;
  let second = Infinity;
  for (let i = rank + 1; i < values.length; i++) if (values[i] < second) second = values[i];
  return first === second ? first : first + 0.5 * (second - first);
}

function middleBetween(values: Float64Array, low: number, high: number): Middle {
  const count = values.length;
  const keptAt = VALUES_AT + count + 1;
  const { room, sift } = kernelWithRoom(keptAt + count + 1);
  room.set(values, VALUES_AT);
  room[VALUES_AT + count] = NaN;
  sift(8 * VALUES_AT, count, low, high, 8 * keptAt, 0);
  const kept = room[0] | 0;
  const below = room[1] | 0;
  const rank = ((count - 1) >> 1) - below;
  const holdsMedian = rank >= 0 && below + kept > count >> 1;
  if (!holdsMedian && (low > -Infinity || high < Infinity)) return middleBetween(values, -Infinity, Infinity);
  return {
    median: valueAt(room.subarray(keptAt, keptAt + kept), rank, count % 2 === 0),
    least: room[2],
    most: room[3],
  };
}

const sample = new Float64Array(SAMPLE);

/** The exact median and range, mostly in one pass: a sample says which values are worth keeping. No value may be NaN. */
export function middleOf(values: Float64Array): Middle {
  if (values.length < 4 * SAMPLE) return middleBetween(values, -Infinity, Infinity);
  const stride = Math.floor(values.length / SAMPLE);
  for (let i = 0; i < SAMPLE; i++) sample[i] = values[i * stride];
  const low = selectInPlace(sample, SAMPLE / 2 - 1 - MARGIN);
  const high = selectInPlace(sample, SAMPLE / 2 + MARGIN, SAMPLE / 2 - MARGIN);
  return middleBetween(values, low, high);
}
