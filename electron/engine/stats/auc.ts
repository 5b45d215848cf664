import type { Estimate } from '#shared/results/risk';
import { expit, logit } from './logistic-line';
import { Z } from './proportions';
import type { ScoreTable } from './score-table';

/**
 * The chance that an event outscores a non-event, ties counting a half, with DeLong's variance (DeLong, DeLong and
 * Clarke-Pearson 1988). The interval is taken on the logit scale, as the plain one covers only 84% at ten events.
 */
export function aucOf({ events, nonEvents, eventCount, nonEventCount }: ScoreTable): Estimate | null {
  if (eventCount === 0 || nonEventCount === 0) return null;
  let wins = 0;
  for (let i = 0, below = 0; i < events.length; below += nonEvents[i++]) wins += events[i] * (below + nonEvents[i] / 2);
  const value = wins / (eventCount * nonEventCount);

  // Each row's placement is the share of the other outcome's rows that it beats, or is beaten by.
  let [eventSquares, nonEventSquares] = [0, 0];
  for (let i = 0, below = 0, above = eventCount; i < events.length; below += nonEvents[i], above -= events[i++]) {
    eventSquares += events[i] * ((below + nonEvents[i] / 2) / nonEventCount - value) ** 2;
    nonEventSquares += nonEvents[i] * ((above - events[i] / 2) / eventCount - value) ** 2;
  }
  const variance = eventSquares / (eventCount - 1) / eventCount + nonEventSquares / (nonEventCount - 1) / nonEventCount;
  if (Math.min(eventCount, nonEventCount) < 2 || !(variance > 0)) return { value, ci: null };
  const half = (Z * Math.sqrt(variance)) / (value * (1 - value));
  return { value, ci: [expit(logit(value) - half), expit(logit(value) + half)] };
}
