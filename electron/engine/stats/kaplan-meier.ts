import type { Estimate } from '#shared/results/risk';
import { Z } from './proportions';
import type { ScoreTable } from './score-table';

/**
 * The risk of the event by the time `within`, from a table of times at which rows had it or were last seen without it.
 * The interval is Greenwood's, on the log-log scale. Null if every row left before then, and some without the event.
 */
export function kaplanMeierRisk(
  { scores: times, events, nonEvents, eventCount, nonEventCount }: ScoreTable,
  within: number,
): Estimate | null {
  let [survival, greenwood] = [1, 0];
  let atRisk = eventCount + nonEventCount;
  for (let i = 0; i < times.length && times[i] <= within; i++) {
    survival *= 1 - events[i] / atRisk;
    greenwood += events[i] / (atRisk * (atRisk - events[i]));
    atRisk -= events[i] + nonEvents[i];
  }
  if (survival > 0 && !(times[times.length - 1] >= within)) return null;
  if (survival === 0 || survival === 1) return { value: 1 - survival, ci: null };
  const spread = Math.exp((Z * Math.sqrt(greenwood)) / -Math.log(survival));
  return { value: 1 - survival, ci: [1 - survival ** (1 / spread), 1 - survival ** spread] };
}
