import { whyNot } from '../../analysis/compatibility';
import { balancesClasses, balancesGroups } from '../../analysis/needs-fit';
import type { Analysis, Settings } from '../../analysis/schema';
import { countOf, formatCount } from '../../format';
import { mergeCaution, mergeFixes, type MergeOffer } from '../merges';
import { groupsHave } from '../quoted';
import { OUTCOME_NOUNS, WITHOUT_CUTOFF } from '../risk-rows';
import type { Fix, WarningCatalogue } from '../words';

function betterBalances(analysis: Analysis): Fix[] {
  const { balance, balanceOn, smallGroups } = analysis;
  const offers: [boolean, string, Partial<Settings>][] = [
    [
      balance === 'groups' && balanceOn.length > 1,
      'Balance each column, not each combination',
      { balance: 'overlapping' },
    ],
    [
      balance === 'groups' && whyNot(analysis, { balance: 'overlapping' }) !== undefined,
      'Use one threshold for everyone',
      { balance: 'strictest' },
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
  risk: 'they have no cut-off',
};

interface Shortage {
  analysis: Analysis;
  least: number;
  /** Set if only the rows with this outcome set the threshold. */
  outcome?: number;
}

interface SmallGroups extends Shortage {
  labels: string[];
  merges?: MergeOffer[];
  /** The small levels, and those offered for merging, whose test rows missed the target. */
  belowTarget?: string[];
}

const nounOf = ({ outcome }: Shortage): string => (outcome === undefined ? 'row' : OUTCOME_NOUNS[outcome]);
const needed = (shortage: Shortage): string =>
  `the ${countOf(shortage.least, `calibration ${nounOf(shortage)}`)} that this target needs`;

function withoutThreshold({ analysis, outcome }: Shortage): string {
  return outcome === undefined ? WITHOUT_THRESHOLD[analysis.task] : WITHOUT_CUTOFF[outcome];
}

function smallGroupEffect(shortage: Shortage): string {
  const { analysis } = shortage;
  if (analysis.smallGroups === 'pooled') return 'they take the pooled threshold, and have no guarantee of their own';
  if (!balancesClasses(analysis)) return withoutThreshold(shortage);
  return `each such class is put in every set${balancesGroups(analysis) ? ' of its group' : ''}`;
}

/** What is wrong with the calibration rows. No group's count is given, as `minCell` may withhold it. */
export const CALIBRATION_WARNINGS = {
  'too-few-calibration-rows': (shortage: Shortage & { more: number }) => ({
    serious: true,
    message: `The ${nounOf(shortage)}s number fewer than ${needed(shortage)}, so ${withoutThreshold(shortage)}. Add ${shortage.outcome === undefined ? 'rows' : `${formatCount(shortage.more)} more`}, give calibration a larger share, or raise α.`,
  }),
  'small-group': (shortage: SmallGroups) => ({
    serious: shortage.analysis.smallGroups === 'unbounded',
    message: `${groupsHave(shortage.labels)} fewer than ${needed(shortage)}, so ${smallGroupEffect(shortage)}.${mergeCaution(shortage.belowTarget)}`,
    fixes: [
      ...betterBalances(shortage.analysis),
      ...mergeFixes(shortage.analysis, shortage.merges, shortage.belowTarget),
    ],
  }),
  'level-left-out': (shortage: SmallGroups) => ({
    serious: true,
    message: `${groupsHave(shortage.labels)} fewer than ${countOf(shortage.least, `calibration ${nounOf(shortage)}`)}, and so no say in the one threshold and no guarantee.${mergeCaution(shortage.belowTarget) || ' Add rows, or merge groups for a guarantee that they share.'}`,
    fixes: mergeFixes(shortage.analysis, shortage.merges, shortage.belowTarget),
  }),
  'unequal-folds': () => ({
    message:
      'The folds of this calibration are not equal within each balanced group and class, which CV+ needs for its guarantee. Run its analysis again, and save a new calibration.',
  }),
} satisfies WarningCatalogue;
