import type { Analysis } from '../analysis/schema';
import { countOf, formatCount, formatExactPercent } from '../format';
import { LIMITS } from '../limits';
import type { Needs } from '../results/diagnostics';
import { MIN_LEVEL_ROWS } from '../specs/balances';
import { setupOf } from '../specs/catalogue';
import { termsFor } from './terms';

/** The planner stops counting at the most rows that a table can have. */
export function isOutOfReach(rows: number): boolean {
  return rows >= LIMITS.rows;
}

/** How many rows a group needs, for a verdict and for a threshold. */
export function needsText(needs: Needs, analysis: Analysis): string {
  const { method, tolerance } = analysis;
  const { goal, testRow, threshold } = termsFor(analysis);
  const setup = setupOf(analysis);
  const counted = setup.task.countedOutcome?.(setup)?.noun ?? 'row';
  const least = `A ${threshold} takes at least ${countOf(needs.leastCalibrationRows, `calibration ${counted}`)}`;
  if (method.control === 'fdr') return `${least}, and flagging a few rows of a large batch takes many more.`;
  const chance = `a ${formatExactPercent(needs.confidence)} chance`;
  const verdict = isOutOfReach(needs.testRows)
    ? `With ${tolerance > 0 ? 'so small a' : 'no'} tolerance, no number of rows is enough to show that a group just meets the ${goal}.`
    : `A group that truly meets the ${goal} needs about ${countOf(needs.testRows, testRow)} for ${chance} of showing it.`;
  // The planner counts the rows that a rank takes, and a predictive value's cut-off is not set by one.
  if (method.kind === 'as-given' || (setup.task.countedOutcome && counted === 'row')) return verdict;
  const steady = isOutOfReach(needs.calibrationRows)
    ? ''
    : `, and about ${formatCount(needs.calibrationRows)} for ${chance} of landing within the tolerance`;
  const ofLevel = analysis.minLevelRows ?? MIN_LEVEL_ROWS;
  const say =
    setup.balance.oneThreshold && ofLevel > needs.leastCalibrationRows
      ? ` A group needs ${formatCount(ofLevel)} for a say in it and a guarantee, lest one odd case set everyone’s.`
      : '';
  return `${verdict} ${least}${steady}.${say}`;
}
