import type { RunResult } from '#shared/results/plots';
import { disclosureOf } from './withhold/disclosure';
import { shownPlots } from './withhold/plots';
import { shownSummary } from './withhold/summary';

/**
 * The result as it may leave the app: no figure of a group under `minCell` rows, nor any that would give one away.
 * It is built from allow-lists, so a new figure or warning stays hidden until it says what it rests on.
 */
export function withhold(result: RunResult, minCell: number | undefined): RunResult {
  if (minCell === undefined) return result;
  const disclosure = disclosureOf(result.summary, minCell);
  return {
    summary: shownSummary({ ...result.summary, withheld: disclosure.figures.withheld }, disclosure),
    plots: shownPlots(result.plots, disclosure),
    seconds: result.seconds,
  };
}
