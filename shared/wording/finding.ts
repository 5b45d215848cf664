import type { Analysis } from '../analysis/schema';
import {
  countOf,
  formatChange,
  formatCount,
  formatExactPercent,
  formatList,
  formatName,
  formatNumber,
  formatPercent,
  formatPValue,
} from '../format';
import type { GroupFigures } from '../results/figures';
import type { Summary } from '../results/summary';
import { isWithheld } from '../results/withheld';
import { guaranteeOf } from './guarantee';
import { hasLowRecall, type Headline, headlineOf, judgedGroups, shortGroups } from './headline';
import {
  balancesClasses,
  capitalised,
  groupInProse,
  groupNamer,
  hasAudit,
  isBalanced,
  noModelSizeOf,
  rateScale,
  sizeOf,
  TERMS,
} from './terms';
import { fallsShort } from './verdicts';

export interface Finding extends Headline {
  /** Supporting sentences, the weightiest first. */
  details: string[];
}

type Sentence = (summary: Summary) => string | undefined;

/** A model must beat having none by this much before it is called better. */
const USEFUL_RATIO = 0.98;

const noGuarantee: Sentence = ({ analysis, warnings }) => {
  const { holds, statement } = guaranteeOf(analysis, warnings);
  return holds ? undefined : statement;
};

const groupRecall: Sentence = (summary) => {
  const { groups, overall } = summary;
  const low = groups.filter((group) => group.kind === 'level' && hasLowRecall(group));
  if (hasLowRecall(overall))
    return 'An unflagged row is therefore no evidence of a normal one. Try another detector, or fewer and more relevant features.';
  if (low.length === 0) return undefined;
  const name = groupNamer(summary, 80);
  const named = low.map(
    (group) => `${name(group.label)} (${formatCount(group.caught)} of ${formatCount(group.knownOutliers)} caught)`,
  );
  return `Most known outliers were missed in ${formatList(named, 3)}.`;
};

/** Why a balanced run still makes this group no promise. */
function unbalanced({ by }: GroupFigures, { groups, balanceOn, balance }: Analysis): string {
  const audited = groups
    .map(({ column }) => column)
    .filter((column) => Object.hasOwn(by, column) && (balance === 'classes' || !balanceOn.includes(column)));
  if (audited.length > 0) {
    const columns = formatList(audited.map((column) => formatName(column, 30)));
    return `The thresholds were not balanced by ${columns}, so that group has no guarantee.`;
  }
  return balance === 'overlapping'
    ? 'Overlapping balance guarantees each group alone, and no combination of groups.'
    : 'That group has no threshold of its own, and so no guarantee.';
}

/** A threshold that misses the goal for everyone, pooled too, is not the fault of any balance. */
function failsEveryone({ analysis, overall, pooled }: Summary): boolean {
  return (
    analysis.method.kind !== 'as-given' && [overall, pooled.overall].every(({ verdict }) => verdict === 'under-covered')
  );
}

const unlikeCalibration: Sentence = (summary) => {
  if (!failsEveryone(summary)) return undefined;
  const { analysis, applied, overall } = summary;
  const { meanObserved, meanPredicted, meanWidth } = overall;
  const cause = `No balance would mend this: it fails for everyone, which suggests that the ${applied ? 'new' : 'test'} rows are unlike the calibration rows.`;
  if (meanObserved == null || meanPredicted == null || Math.abs(meanObserved - meanPredicted) <= (meanWidth ?? 0) / 2)
    return cause;
  return `The outcomes average ${formatNumber(meanObserved)} and the predictions ${formatNumber(meanPredicted)}: check that ${formatName(analysis.target ?? '', 30)} and the inputs are in the units that were calibrated. ${cause}`;
};

const farOutside: Sentence = ({ newRows: figures }) => {
  if (!figures?.farOutside) return undefined;
  const { rows, columns } = figures.farOutside;
  const names = formatList(
    columns.map((name) => formatName(name, 30)),
    4,
  );
  return `${isWithheld(rows) ? 'Some new rows' : `${formatCount(rows)} of ${countOf(figures.rows, 'new row')}`} ${rows === 1 ? 'holds a value' : 'hold values'} far outside anything seen before, in ${names}. Check the units and the typing before using ${rows === 1 ? 'its answer' : 'their answers'}; cp_note marks ${rows === 1 ? 'it' : 'them'}.`;
};

/** What to make of the group that the headline names. */
const shortfall: Sentence = (summary) => {
  const { analysis, applied } = summary;
  const [worst] = shortGroups(judgedGroups(summary));
  if (!worst || noGuarantee(summary) || failsEveryone(summary)) return undefined;
  const unpromised = isBalanced(analysis)
    ? !worst.guaranteed && analysis.method.control !== 'fdr' && unbalanced(worst, analysis)
    : `One pooled threshold serves everyone, and promises nothing to any group.${applied ? '' : ' Balancing gives each group its own.'}`;
  const luck =
    worst.verdict === 'below-target' &&
    `With ${countOf(worst.testRows, TERMS[analysis.task].testRow)}, chance could explain that shortfall (adjusted p = ${formatPValue(worst.adjustedPValue)}).`;
  return [unpromised, luck].filter(Boolean).join(' ') || undefined;
};

const balancing: Sentence = (summary) => {
  const { analysis, pooled, groups } = summary;
  if (!pooled.overall.testRows || !isBalanced(analysis) || groups.length === 0 || failsEveryone(summary))
    return undefined;
  const scale = rateScale(analysis);
  const { rate, size } = TERMS[analysis.task];
  const judged = new Map(judgedGroups(summary).map((group) => [group.label, group]));
  const short = shortGroups(pooled.groups.filter(({ label }) => judged.has(label)));
  if (!pooled.groups.some(({ verdict }) => fallsShort(verdict))) {
    if (analysis.method.control === 'fdr') return undefined;
    return `With one pooled threshold, no group ${summary.withheld?.length ? 'listed ' : ''}was shown to fall short.`;
  }
  const before = short.find(
    ({ label, coverage }) => coverage !== null && (judged.get(label)!.guaranteed || analysis.method.control === 'fdr'),
  );
  if (!before) return undefined;
  const after = judged.get(before.label)!;
  const start = `With one pooled threshold, the ${rate} for ${groupInProse(before, summary)} would be ${scale.text(before)}`;
  if (after.coverage === null) return `${start}; it has too few rows for a threshold of its own.`;
  const cost =
    sizeOf(after) === null
      ? ''
      : `, at a mean ${size} of ${formatNumber(sizeOf(after))} instead of ${formatNumber(sizeOf(before))}`;
  const leftOut = after.unbounded > 0 ? `, but ${formatCount(after.unbounded)} of its rows are left unbounded` : '';
  return `${start}; balanced, it is ${scale.text(after)}${cost}${leftOut}.`;
};

const balancingCost: Sentence = ({ analysis, overall, pooled }) => {
  if (!isBalanced(analysis)) return undefined;
  if (typeof overall.recall === 'number' && typeof pooled.overall.recall === 'number') {
    return `Recall is ${formatPercent(overall.recall)} balanced and ${formatPercent(pooled.overall.recall)} pooled.`;
  }
  const [from, to] = [sizeOf(pooled.overall), sizeOf(overall)];
  if (!from || to === null) return undefined;
  const leftOut =
    overall.unbounded > pooled.overall.unbounded
      ? `, not counting ${countOf(overall.unbounded, 'row')} that it leaves unbounded`
      : '';
  if (formatNumber(from) === formatNumber(to))
    return `Over everyone, balancing leaves the mean ${TERMS[analysis.task].size} at ${formatNumber(to)}${leftOut}.`;
  return `Over everyone, balancing takes the mean ${TERMS[analysis.task].size} from ${formatNumber(from)} to ${formatNumber(to)} (${formatChange(from, to)})${leftOut}.`;
};

const classes: Sentence = (summary) => {
  const { analysis, groups } = summary;
  const short = shortGroups(groups.filter(({ kind }) => kind === 'class'));
  if (short.length === 0 || balancesClasses(analysis) || failsEveryone(summary)) return undefined;
  const lowest = short.reduce((a, b) => (b.coverage! < a.coverage! ? b : a));
  return `Only balancing by class guarantees each class. Without it, coverage is as low as ${formatPercent(lowest.coverage)}, for ${groupInProse(lowest, summary)}.`;
};

function beatsNoModel({ overall }: Summary): boolean | undefined {
  const [size, without] = [sizeOf(overall), noModelSizeOf(overall)];
  return size === null || !without ? undefined : size < USEFUL_RATIO * without;
}

const usefulness: Sentence = (summary) => {
  const { analysis, overall } = summary;
  if (analysis.task === 'outliers') {
    if (!overall.knownOutliers) return 'With no known outliers, nothing here shows whether the detector catches any.';
    if (typeof overall.precision !== 'number') return undefined;
    return `At this file's share of outliers, about ${formatPercent(overall.precision)} of flags would be real. Flagging at random at the same rate would catch ${formatPercent(overall.falseAlarmRate)} of outliers.`;
  }
  const useful = beatsNoModel(summary);
  if (useful === undefined) return undefined;
  const [size, without] = [sizeOf(overall)!, noModelSizeOf(overall)!];
  const sizes = `a mean ${TERMS[analysis.task].size} of ${formatNumber(size)}, against ${formatNumber(without)} with no model`;
  const auc = typeof overall.auc === 'number' ? ` Its AUC is ${overall.auc.toFixed(3)}, where 0.5 is chance.` : '';
  const error =
    overall.mae && overall.noModelMae
      ? ` Its mean error is ${formatNumber(overall.mae)}, against ${formatNumber(overall.noModelMae)}.`
      : '';
  if (!useful)
    return `The model's ${TERMS[analysis.task].answers} are little or no tighter than without a model: ${sizes}.${auc}${error}`;
  // Intervals that miss too often are narrow for the wrong reason.
  const caveat = fallsShort(overall.verdict) ? ', though at too low a coverage' : '';
  return `The model gives ${sizes} (${formatChange(without, size)})${caveat}.${auc}${error}`;
};

const discoveries: Sentence = ({ analysis, overall: { testRows, falseAlarms = 0, caught = 0, knownOutliers } }) => {
  if (analysis.method.control !== 'fdr' || !testRows) return undefined;
  const limit = `The ${formatExactPercent(analysis.alpha)} limit on false flags is an average over batches, in which one with no flags counts as 0, so no single batch confirms or refutes it.`;
  const flags = falseAlarms + caught;
  return knownOutliers && flags > 0
    ? `Of ${countOf(flags, 'flag')} among the test rows, ${formatCount(falseAlarms)} ${falseAlarms === 1 ? 'was' : 'were'} false (${formatPercent(falseAlarms / flags)}). ${limit}`
    : limit;
};

const withheld: Sentence = ({ withheld: groups = [] }) =>
  groups.length > 0
    ? `The figures of ${countOf(groups.length, 'group')} are withheld to protect small ones. Any of them may fall short.`
    : undefined;

export const hiddenGroupText: Sentence = ({ analysis, hiddenGroups: [first] }) =>
  first &&
  `An exploratory search found a weak group that nobody named: ${formatName(first.rule, 100)} (${TERMS[analysis.task].rate} ${rateScale(analysis).text(first)}).`;

const newRows: Sentence = (summary) => {
  const { newRows: figures, analysis } = summary;
  if (!figures || isWithheld(figures.rows)) return undefined;
  const size = figures.meanWidth ?? figures.meanSetSize;
  const sentences = [
    figures.flagged !== undefined &&
      Boolean(summary.overall.knownOutliers) &&
      !summary.applied &&
      `Of ${countOf(figures.rows, 'new row')}, ${formatCount(figures.flagged)} ${figures.flagged === 1 ? 'was' : 'were'} flagged.`,
    analysis.method.control === 'false-alarms' &&
      !analysis.split.unit &&
      `If every new row were clean, up to about ${formatCount(analysis.alpha * figures.rows)} would still be flagged.`,
    typeof size === 'number' &&
      !(summary.applied && hasAudit(summary)) &&
      `For the ${countOf(figures.rows, 'new row')}, the mean ${TERMS[analysis.task].size} is ${formatNumber(size)}.`,
    figures.unbounded > 0 && `${countOf(figures.unbounded, 'new row has', 'new rows have')} no finite threshold.`,
    figures.unanswered > 0 && `${countOf(figures.unanswered, 'new row')} could not be answered.`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
};

const drift: Sentence = (summary) => {
  const { tests = [], tooFewRows } = summary.drift.find(({ rows }) => rows === 'new') ?? {};
  if (tooFewRows) return 'There are too few rows to test whether the new rows are like the calibration rows.';
  // A serious warning stands beside the finding, and says the same.
  if (tests.length === 0 || summary.warnings.some(({ code, serious }) => code === 'drift' && serious)) return undefined;
  const drifted = tests.filter((test) => test.drifted).sort((a, b) => b.effect - a.effect);
  if (drifted.length > 0)
    return `The new rows differ from the calibration rows in ${formatList(
      drifted.map(({ name }) => formatName(name, 30)),
      4,
    )}.`;
  const unseen = summary.applied && hasAudit(summary) ? '' : ' A shift in the outcome itself would not show.';
  const beyond = summary.analysis.task === 'outliers' ? ', beyond what outliers among them would cause' : '';
  return `No drift was detected between the calibration rows and the new rows${beyond}.${unseen}`;
};

const SENTENCES = [
  groupRecall,
  noGuarantee,
  unlikeCalibration,
  farOutside,
  shortfall,
  classes,
  balancing,
  balancingCost,
  usefulness,
  discoveries,
  withheld,
  hiddenGroupText,
  newRows,
  drift,
];

/** What keeps a result that meets its goal from being a plain pass. */
function reservationOf(summary: Summary): string | undefined {
  if (summary.warnings.some(({ serious }) => serious)) return 'a serious warning applies';
  if (summary.newRows?.farOutside) return 'some new rows hold values far outside anything seen before';
  if (beatsNoModel(summary) === false) return 'the model adds little or nothing';
  if (summary.groups.some((group) => group.kind === 'level' && hasLowRecall(group))) return 'recall is low in some';
  return summary.hiddenGroups.length > 0 ? 'a search suggests a weak group that nobody named' : undefined;
}

/** What a run found, as the screen, the report and the command all say it. */
export function findingOf(summary: Summary): Finding {
  const { tone, headline } = headlineOf(summary);
  const reservation = tone === 'pass' && reservationOf(summary);
  return {
    tone: reservation ? 'caution' : tone,
    headline: `${capitalised(headline)}${reservation ? `, but ${reservation}` : ''}.`,
    details: SENTENCES.flatMap((sentence) => sentence(summary) ?? []),
  };
}
