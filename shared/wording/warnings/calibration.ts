import { whyNot } from '../../analysis/compatibility';
import { balancesClasses, balancesGroups } from '../../analysis/needs-fit';
import type { Analysis, Settings, Task } from '../../analysis/schema';
import { formatCount } from '../../format';
import { groupsHave } from '../quoted';
import type { Fix, WarningCatalogue } from '../words';

function betterBalances(analysis: Analysis): Fix[] {
  const { balance, balanceOn, smallGroups } = analysis;
  const offers: [boolean, string, Partial<Settings>][] = [
    [
      balance === 'groups' && balanceOn.length > 1,
      'Balance each column, not each combination',
      { balance: 'overlapping' },
    ],
    [balance === 'groups-and-classes', 'Balance classes only', { balance: 'classes' }],
    [smallGroups === 'unbounded', 'Give small groups the pooled threshold', { smallGroups: 'pooled' }],
  ];
  return offers
    .filter(([applies, , settings]) => applies && !whyNot(analysis, settings))
    .map(([, label, settings]) => ({ label, settings }));
}

const WITHOUT_THRESHOLD = {
  regression: 'their intervals are unbounded',
  classification: 'their sets hold every class',
  outliers: 'none of their rows can be flagged',
};

const needed = (least: number): string => `the ${formatCount(least)} calibration rows that this target needs`;

function smallGroupEffect(analysis: Analysis): string {
  if (analysis.smallGroups === 'pooled') return 'they take the pooled threshold, and have no guarantee of their own';
  if (!balancesClasses(analysis)) return WITHOUT_THRESHOLD[analysis.task];
  return `each such class is put in every set${balancesGroups(analysis) ? ' of its group' : ''}`;
}

/** What is wrong with the calibration rows. No group's count is given, as `minCell` may withhold it. */
export const CALIBRATION_WARNINGS = {
  'too-few-calibration-rows': ({ task, least }: { task: Task; least: number }) => ({
    serious: true,
    message: `The rows number fewer than ${needed(least)}, so ${WITHOUT_THRESHOLD[task]}. Add rows, give calibration a larger share, or raise α.`,
  }),
  'small-group': ({ labels, least, analysis }: { labels: string[]; least: number; analysis: Analysis }) => ({
    serious: analysis.smallGroups === 'unbounded',
    message: `${groupsHave(labels)} fewer than ${needed(least)}, so ${smallGroupEffect(analysis)}.`,
    fixes: betterBalances(analysis),
  }),
  'unequal-folds': () => ({
    message:
      'The folds of this calibration are not equal within each balanced group and class, which CV+ needs for its guarantee. Run its analysis again, and save a new calibration.',
  }),
} satisfies WarningCatalogue;
