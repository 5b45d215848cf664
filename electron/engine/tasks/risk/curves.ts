import type { RiskBin } from '#shared/results/risk';
import { clopperPearson } from '../../stats/coverage-tests';
import type { ScoreTable } from '../../stats/score-table';
import type { ScoreScale } from './scale';

/** A score with no more distinct values than this has a cut-off at each. */
const MOST_CUTOFFS = 200;
const BINS = 10;
/** A grade with up to this many values gets a bin for each. */
const MOST_GRADES = 15;

/** A number as short as it can be written between two others, so that a cut-off reads 0.2 and not 0.19873. */
function shortestBetween(low: number, high: number): number {
  const middle = (low + high) / 2;
  for (let digits = 1; digits < 17; digits++) {
    const short = Number(middle.toPrecision(digits));
    if (short > low && short <= high) return short;
  }
  return high;
}

/** Cut-offs that lie evenly among everyone's scores, with every whole per cent of a probability. Ascending. */
export function cutoffGrid({ scores }: ScoreTable, scale: ScoreScale): Float64Array {
  const step = scores.length / MOST_CUTOFFS;
  const among =
    step <= 1
      ? scores
      : Array.from({ length: MOST_CUTOFFS }, (_, i) => {
          const [from, to] = [Math.floor(i * step), Math.min(scores.length - 1, Math.floor((i + 1) * step))];
          return shortestBetween(scores[from], scores[to]);
        });
  const percents = scale.riskOf
    ? Array.from({ length: 99 }, (_, i) => scale.sign * (((i + 1) * scale.whole) / 100))
    : [];
  return Float64Array.from(new Set([...among, ...percents])).sort();
}

/** The counts at or above each of the ascending cut-offs. */
export function flaggedAt(scores: Float64Array, counts: Int32Array, cutoffs: Float64Array): number[] {
  const flagged = new Array<number>(cutoffs.length);
  for (let c = cutoffs.length - 1, i = scores.length - 1, sum = 0; c >= 0; c--) {
    for (; i >= 0 && scores[i] >= cutoffs[c]; i--) sum += counts[i];
    flagged[c] = sum;
  }
  return flagged;
}

/** Tenths of the rows by score, which keep ties together. `shown` is what is averaged over each. */
export function binsOf(
  { scores, events, nonEvents, eventCount, nonEventCount }: ScoreTable,
  shown: (score: number) => number,
): RiskBin[] {
  const total = eventCount + nonEventCount;
  const bins: { rows: number; events: number; sum: number }[] = [];
  for (let i = 0, before = 0; i < scores.length; i++) {
    const rows = events[i] + nonEvents[i];
    const bin = (bins[scores.length <= MOST_GRADES ? i : Math.floor((BINS * (before + rows / 2)) / total)] ??= {
      rows: 0,
      events: 0,
      sum: 0,
    });
    bin.rows += rows;
    bin.events += events[i];
    bin.sum += rows * shown(scores[i]);
    before += rows;
  }
  return bins
    .flat()
    .map(({ sum, ...bin }) => ({ ...bin, mean: sum / bin.rows, ci: clopperPearson(bin.events, bin.rows) }));
}
