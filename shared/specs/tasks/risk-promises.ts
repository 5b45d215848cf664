import type { Choice, Values } from '../spec';

/** The confidence of an NPV or a PPV promise when none is set. Learn then test has no promise without one. */
export const PREDICTIVE_CONFIDENCE = 0.9;

interface PromiseSpec extends Choice {
  /** The label of the control for 1 − α. */
  goal: string;
  /** The promise as a clause, given α as a percentage. */
  clause(most: string): string;
  /** The outcome whose rows set and audit its first cut-off, if not all rows do: 1 for events. */
  outcome?: 0 | 1;
  /** It depends on how common the event is. */
  predictive?: true;
}

const missed = (most: string): string => `at most ${most} of new events are missed`;

export const PROMISES = {
  sensitivity: {
    label: 'Miss few events (sensitivity)',
    sentence: 'Sets the cut-off low enough to flag most of the people who have the event.',
    guarantee: 'At most α of events are missed.',
    formula: 'The k-th largest score of the calibration events. A row at or above it is flagged.',
    goal: 'Events to catch',
    outcome: 1,
    clause: missed,
  },
  specificity: {
    label: 'Raise few false alerts (specificity)',
    sentence: 'Sets the cut-off high enough to spare most of the people who don’t have the event.',
    guarantee: 'At most α of non-events are flagged.',
    formula: 'The k-th smallest score of the calibration non-events. A row above it is flagged.',
    goal: 'Non-events to spare',
    outcome: 0,
    clause: (most) => `at most ${most} of new non-events are flagged`,
  },
  both: {
    label: 'Both: rule out, refer, rule in',
    sentence: 'Sets both cut-offs, and refers the people between them for a closer look.',
    guarantee: 'At most α of events are ruled out, and at most α of non-events are ruled in.',
    formula: 'Both of those. A row below the first is ruled out; else one above the second is ruled in.',
    goal: 'Target for each cut-off',
    outcome: 1,
    clause: (most) =>
      `at most ${most} of new events are ruled out and, taken separately, at most ${most} of new non-events are ruled in`,
  },
  npv: {
    label: 'Trust an all-clear (NPV)',
    sentence: 'Sets the cut-off so that few of the people left unflagged have the event.',
    guarantee: 'With the chosen confidence, at most α of unflagged rows are events, while the event stays as common.',
    formula: 'The highest of 20 evenly ranked scores below which a binomial test finds at most α events.',
    goal: 'All-clears that are right',
    clause: (most) => `at most ${most} of new unflagged rows are events`,
    predictive: true,
  },
  ppv: {
    label: 'Trust an alert (PPV)',
    sentence: 'Sets the cut-off so that most of the people flagged have the event.',
    guarantee: 'With the chosen confidence, at most α of flagged rows are non-events, while the event stays as common.',
    formula: 'The lowest of 20 evenly ranked scores above which a binomial test finds at most α non-events.',
    goal: 'Alerts that are right',
    clause: (most) => `at most ${most} of new flagged rows are non-events`,
    predictive: true,
  },
} satisfies Record<string, PromiseSpec>;

/** The promise that a method names, or else the usual one. */
export function promiseOf(method: Values): PromiseSpec {
  return PROMISES[(method.promise ?? 'sensitivity') as keyof typeof PROMISES];
}
