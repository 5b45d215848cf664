import type { BalanceSpec } from './spec';

/** Under `strictest`, a level with fewer calibration rows than this has no say, unless `minLevelRows` is set. */
export const MIN_LEVEL_ROWS = 30;

export const BALANCES = {
  none: {
    label: 'Pooled',
    sentence: 'Sets one threshold for everyone.',
    guarantee: 'Holds for everyone on average, and for no group in particular.',
    scope: () => 'for everyone together, and for no group in particular',
  },
  strictest: {
    label: 'Strictest: one for all groups',
    sentence:
      'Sets one threshold for everyone: the most cautious of the pooled one and each group’s own. Nobody’s threshold depends on their group.',
    guarantee:
      'Holds in every group of each balanced column that has enough calibration rows, but not in their combinations.',
    byGroup: true,
    levelsOnly: true,
    oneThreshold: true,
    scope: (columns, several) =>
      `within each group of ${columns} that has enough calibration rows${several ? ', but not in combinations of them' : ''}`,
    conflicts: [
      {
        keys: ['balance', 'method'],
        applies: ({ method }) => method.calibration === 'cross',
        message: 'The strictest balance takes the largest of several thresholds, and cv+ and jackknife+ have none.',
        remedy: 'Balance by groups, or choose split or cqr.',
      },
    ],
  },
  groups: {
    label: 'By group',
    sentence: 'Sets a threshold for each combination of groups, from its own calibration rows.',
    guarantee: 'Holds in every group and every combination of the balanced columns.',
    byGroup: true,
    scope: (columns, several) => `within each group of ${columns}${several ? ', and in each combination of them' : ''}`,
  },
  overlapping: {
    label: 'Overlapping groups',
    sentence: 'Sets thresholds for all group columns at once, so that rare combinations need no rows of their own.',
    guarantee: 'Holds in every group of each balanced column, but not in their combinations.',
    byGroup: true,
    joint: true,
    levelsOnly: true,
    scope: (columns, several) => `within each group of ${columns}${several ? ', but not in combinations of them' : ''}`,
  },
  classes: {
    label: 'By class',
    sentence: 'Sets a threshold for each class, from the rows that truly belong to it.',
    guarantee: 'Holds for every true class, but not for groups.',
    byClass: true,
    scope: () => 'for each class that was seen',
  },
  'groups-and-classes': {
    label: 'By group and class',
    sentence: 'Sets a threshold for each class within each combination of groups; this takes many rows.',
    guarantee: 'Holds for every true class within every combination of the balanced columns.',
    byGroup: true,
    byClass: true,
    scope: (columns, several) =>
      `for each class that was seen, within each ${several ? 'combination' : 'group'} of ${columns}`,
  },
} satisfies Record<string, BalanceSpec>;

export const SMALL_GROUPS = {
  unbounded: {
    label: 'Leave unbounded',
    sentence: 'A group with too few calibration rows gets answers that rule nothing out.',
    guarantee: 'Holds, but such answers say nothing.',
  },
  pooled: {
    label: 'Use the pooled threshold',
    sentence: "A group with too few calibration rows borrows everyone's threshold.",
    guarantee: 'None for those groups.',
  },
};
