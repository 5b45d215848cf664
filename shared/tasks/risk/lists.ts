import type { Analysis } from '../../analysis/schema';
import { sentences } from '../../charts/chart';
import { countOf, formatCount, formatExactPercent, formatPercent, formatPValue, NO_FIGURE } from '../../format';
import type { Alternative, Cutoff, CutoffRule, Gap, Kept } from '../../results/risk';
import type { Summary } from '../../results/summary';
import { ranked, shortlist, shownOf } from '../../shortlist';
import { GAP_TOLERANCE } from '../../specs/tasks/risk';
import { EVERYONE } from '../../wording/audit-rows';
import { guaranteeOf } from '../../wording/guarantee';
import { capitalised, groupNamer } from '../../wording/terms';
import type { ResultPart } from '../view';
import { BY_GROUP_CAUTION, strictestOrigins } from './details';
import { fewerRows, GAP_LOOKS, mainGaps, referencesOf, shownGaps } from './gaps';
import { decimalText } from './key-figures';
import { conditionText, givenText, OPPOSITE, outputText, roundedCutoff } from './names';
import { auditedRate, hasZones, isAsGiven, isKnown, mistakesOf, perHundred, RATES, shareText } from './rates';

const MOST_GAPS = 20;
const MOST_CUTOFFS = 60;

const words = (...headings: string[]): { heading: string }[] => headings.map((heading) => ({ heading }));
const numbers = (...headings: string[]): { heading: string; numeric: true }[] =>
  headings.map((heading) => ({ heading, numeric: true }));

/** What has a cut-off of its own under the balance `groups`. */
const cellNoun = ({ balanceOn }: Analysis): string => (balanceOn.length > 1 ? 'combination' : 'group');

export function alternativeName({ balance }: Alternative, analysis: Analysis): string {
  return {
    'as-given': 'The cut-off in use',
    none: 'Pooled, for all',
    strictest: 'Strictest, for all',
    groups: `Each ${cellNoun(analysis)} its own`,
  }[balance];
}

/** The single group with the largest share of mistakes among those of `least` rows or more, if any has a mistake. */
export function worstLevel({ levels }: Alternative, least: number = 1): Kept | undefined {
  const among = levels.filter((level) => level.testRows >= least && mistakesOf(level)?.[0]);
  return ranked(among, ({ covered, testRows }) => 1 - covered / testRows).at(0);
}

/** Whom an alternative flags: `risk ≥ 5%`, or `everyone in 29 of 30 combinations; otherwise risk ≥ 5%`. */
export function alternativeCutoff(
  { balance, cutoffs, withoutCutoff }: Alternative,
  { analysis, cutoffRules: [rule] = [] }: Summary,
): string {
  if (balance === 'as-given') return givenText(analysis) ?? NO_FIGURE;
  if (!rule) return NO_FIGURE;
  if (!cutoffs) return `${rule.otherwise}, as no cut-off is possible`;
  if (![...cutoffs, ...(withoutCutoff ?? [])].every(isKnown)) return 'withheld';
  const [least, greatest] = cutoffs.map((value) => roundedCutoff(value, rule.flaggedWhen));
  const range =
    conditionText(rule.flaggedWhen, least, analysis) +
    (least === greatest ? '' : ` to ${outputText(greatest, analysis)}`);
  if (!withoutCutoff?.[0]) return range;
  const [cells, of] = withoutCutoff;
  return `${rule.otherwise} in ${formatCount(cells)} of ${countOf(of, cellNoun(analysis))}; otherwise ${range}`;
}

function withoutOwnCutoff(analysis: Analysis): string {
  if (analysis.smallGroups === 'pooled') return 'A group too small for one takes the pooled one, with no guarantee.';
  const fate = ['sensitivity', 'npv'].includes(auditedRate(analysis)) ? 'flagged' : 'left unflagged';
  return `Everyone in a ${cellNoun(analysis)} whose rows allow none is ${fate}, and counted here.`;
}

export function alternativesNote({ analysis, alternatives = [], withheld }: Summary): string {
  return sentences(
    hasZones(analysis) && 'These are the rule-out cut-offs, and anyone not ruled out counts as an alert.',
    'A pooled cut-off promises nothing to any group.',
    alternatives.some(({ balance }) => balance === 'strictest') &&
      'The strictest is the most cautious of that and each group’s own.',
    alternatives.some(({ balance }) => balance === 'groups') && `${BY_GROUP_CAUTION} ${withoutOwnCutoff(analysis)}`,
    Boolean(withheld?.length) && 'The worst group is the worst of those that are not withheld.',
  );
}

export function alternativesPart(summary: Summary): ResultPart | undefined {
  const { analysis, alternatives = [] } = summary;
  if (alternatives.length < 2) return undefined;
  const { heading } = RATES[auditedRate(analysis)];
  const name = groupNamer(summary, 40);
  const mistakes = (kept: Kept | undefined): string =>
    kept && mistakesOf(kept) ? shareText(mistakesOf(kept)!) : NO_FIGURE;
  const lines = alternatives.map((each) => {
    const worst = worstLevel(each);
    return [
      alternativeName(each, analysis) + (each.balance === analysis.balance ? ' (chosen)' : ''),
      alternativeCutoff(each, summary),
      perHundred(each.flagged / each.rows),
      mistakes(each.overall),
      worst ? name(worst.label) : NO_FIGURE,
      mistakes(worst),
    ];
  });
  const columns = [
    ...words('Cut-off', 'Flags'),
    ...numbers('Alerts per 100', heading),
    ...words('Worst single group'),
    ...numbers(`${heading} there`),
  ];
  return {
    title: 'The cut-offs side by side',
    text: 'Each is tried on the same test rows.',
    list: { columns, lines },
    note: alternativesNote(summary),
  };
}

function cutoffLine(rule: CutoffRule, cutoff: Cutoff, summary: Summary): string[] {
  const { analysis, cutoffRules } = summary;
  const rulesOut = hasZones(analysis) && rule === cutoffRules![0];
  const action = hasZones(analysis) ? (rulesOut ? 'Rule out' : 'Rule in') : 'Flag';
  const nobody = rulesOut ? 'nobody' : rule.otherwise;
  const { value, pairs, label, calibrationRows, chanceOfFailing } = cutoff;
  const sign = rulesOut ? OPPOSITE[rule.flaggedWhen] : rule.flaggedWhen;
  return [
    pairs.length === 0 ? EVERYONE : groupNamer(summary, 80)(label),
    `${action} ${value === null ? nobody : `if ${conditionText(sign, value, analysis)}`}`,
    formatCount(calibrationRows),
    formatPercent(chanceOfFailing),
  ];
}

export function cutoffsPart(summary: Summary): ResultPart | undefined {
  const { analysis, cutoffRules = [] } = summary;
  const all = cutoffRules.flatMap((rule) => rule.cutoffs.map((cutoff) => ({ rule, cutoff })));
  if (isAsGiven(analysis) || all.length === 0) return undefined;
  const listed = shortlist(
    all,
    MOST_CUTOFFS,
    ranked(all, ({ cutoff }) => cutoff.calibrationRows),
  );
  const hasChance =
    guaranteeOf(analysis, summary.warnings).holds && all.some(({ cutoff }) => isKnown(cutoff.chanceOfFailing));
  const { promise = 'sensitivity' } = analysis.method;
  const counted = promise === 'sensitivity' || promise === 'specificity' ? RATES[promise].row : 'row';
  const columns = [...words('For', 'Rule'), ...numbers(`Calibration ${counted}s behind it`, 'Chance of failing')].slice(
    0,
    hasChance ? 4 : 3,
  );
  return {
    title: `The cut-off${all.length > 1 ? 's' : ''} in full`,
    text: strictestOrigins(summary, true),
    list: {
      columns,
      lines: listed.map(({ rule, cutoff }) => cutoffLine(rule, cutoff, summary).slice(0, columns.length)),
    },
    note: sentences(
      hasChance &&
        `The chance of failing is the chance, at most, that this very cut-off breaks the promise on new rows${analysis.balance === 'strictest' ? ', in any one group that has it' : ''}.`,
      hasZones(analysis) && 'Ruling out comes first, and whoever meets neither rule is referred.',
      'Elsewhere a cut-off is rounded to its cautious side.',
      listed.length < all.length &&
        `${shownOf(listed.length, all.length, 'cut-off')}, those with the most rows. summary.json has them all.`,
    ),
  };
}

/** In percentage points, with its sign. */
export function pointsText(difference: number): string {
  const text = decimalText(100 * difference, 1);
  return difference > 0 && text !== '0.0' ? `+${text}` : text;
}

export const pointsRange = ({ ci }: Gap): string => ci.map(pointsText).join(' to ');

export const FAIRNESS_NOTE =
  'Where the event is commoner in one group, equal error rates and equal PPV can’t all hold (Chouldechova 2017), so no table of gaps shows that a model is fair.';

export function gapsPart(summary: Summary): ResultPart | undefined {
  const { analysis, gaps = [] } = summary;
  if (gaps.length === 0) return undefined;
  const listed = mainGaps(gaps, MOST_GAPS);
  const name = groupNamer(summary, 60);
  const lines = listed.map((gap) => [
    name(gap.label),
    capitalised(RATES[gap.metric].name),
    formatCount(fewerRows(gap, summary)),
    pointsText(gap.difference),
    pointsRange(gap),
    decimalText(gap.ratio),
    formatPValue(gap.adjustedPValue),
    GAP_LOOKS[gap.verdict].word,
  ]);
  const columns = [
    ...words('Group', 'In'),
    ...numbers('Rows, smaller side', 'Gap', '95% CI', 'Ratio', 'Adjusted p'),
    ...words('Verdict'),
  ];
  const tolerance = formatExactPercent(analysis.gapTolerance ?? GAP_TOLERANCE).replace('%', ' points');
  return {
    title: 'Gaps between groups',
    text: `Each group’s rate less that of its column’s reference (${referencesOf(listed)}), in percentage points. Chance does not explain ${formatCount(shownGaps(summary).length)} of the ${countOf(gaps.length, 'gap')}; those come first.`,
    list: { columns, lines },
    note: sentences(
      listed.length < gaps.length && `${shownOf(listed.length, gaps.length, 'gap')}; gaps.csv has them all.`,
      `A gap differs if Fisher’s exact p, adjusted by Holm over all gaps, is 0.05 or less. Otherwise it is similar if its whole confidence interval (Newcombe’s) lies within ${tolerance}, and for the alert rate that of the ratio within 0.8 to 1.25. Inconclusive is not a pass.`,
      FAIRNESS_NOTE,
    ),
  };
}
