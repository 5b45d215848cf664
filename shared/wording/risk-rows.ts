import type { CutoffRule } from '../results/risk';

/** What a risk score's rows are told, and what its rows of each outcome are called. */
export const RISK_NOTES = {
  noCutoff: (promise: NonNullable<CutoffRule['promise']>, least: number): string =>
    ({
      sensitivity: `flagged for want of a cut-off: ${least} calibration events are needed`,
      specificity: `no upper cut-off: ${least} calibration non-events are needed`,
      npv: 'flagged, as no cut-off keeps the NPV',
      ppv: 'can’t be flagged, as no cut-off keeps the PPV',
    })[promise],
  notRecalibrated: 'no recalibrated risk: its calibration rows allow no fit',
};

/** By outcome: 0, then 1. */
export const OUTCOME_NOUNS = ['non-event', 'event'];

export function lostReason({ column, within }: { column: string; within: number }): string {
  return `Lost to follow-up: no event, and "${column}" is under ${within}`;
}

/** What too few calibration rows of each outcome lead to. */
export const WITHOUT_CUTOFF = ['no cut-off can keep false alerts down', 'every row is flagged'];
