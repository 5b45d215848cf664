import type { Analysis } from '../analysis/schema';
import { countOf, formatCount, formatList, formatName, formatNumber, formatPValue } from '../format';
import type { Figures, GroupFigures } from '../results/figures';
import type { CalibratedLevel, Strictest } from '../results/risk';
import type { NewRowFigures, Summary } from '../results/summary';
import { isWithheld } from '../results/withheld';
import { weakestFirst } from './audit-rows';
import { driftedNames } from './diagnostics';
import { guaranteeOf } from './guarantee';
import { judgedGroups, shortGroups } from './headline';
import { capitalised, groupInProse, hasAudit, isBalanced, rateScale, sizeOf, termsFor } from './terms';
import { fallsShort } from './verdicts';

/** A sentence of the finding, if the run calls for it. Each task lists its own, from these and others. */
export type Sentence = (summary: Summary) => string | undefined;

export const noGuarantee: Sentence = ({ analysis, warnings }) => {
  const { holds, statement } = guaranteeOf(analysis, warnings);
  return holds ? undefined : statement;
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
  if (balance === 'strictest')
    return 'The guarantee is for single groups with enough calibration rows, and that is not one.';
  return balance === 'overlapping'
    ? 'Overlapping balance guarantees each group alone, and no combination of groups.'
    : 'That group has no threshold of its own, and so no guarantee.';
}

/** Why a group that falls short was promised nothing, if it was not. */
function unpromised(group: GroupFigures, { analysis, applied }: Summary): string | false {
  return isBalanced(analysis)
    ? !group.guaranteed && analysis.method.control !== 'fdr' && unbalanced(group, analysis)
    : `One pooled threshold serves everyone, and promises nothing to any group.${applied ? '' : ' Balancing gives each group its own.'}`;
}

/** Whether all rows together miss the goal, pooled too. Then the rows need explaining before the balance does. */
export function failsOverall({ analysis, overall, pooled }: Summary): boolean {
  return (
    analysis.method.kind !== 'as-given' && [overall, pooled.overall].every(({ verdict }) => verdict === 'under-covered')
  );
}

/** The smallest level that holds most of the excess misses, and leaves the other rows within the tolerance. */
function seatOfShortfall({ analysis, overall, groups }: Summary): { level: GroupFigures; rest: number } | undefined {
  const goal = 1 - analysis.alpha;
  const excess = ({ testRows, covered }: Figures): number => goal * testRows - covered;
  return shortGroups(groups)
    .filter((level) => level.kind === 'level' && excess(level) > excess(overall) / 2)
    .map((level) => ({ level, rest: (overall.covered - level.covered) / (overall.testRows - level.testRows) }))
    .filter(({ rest }) => rest >= goal - analysis.tolerance)
    .sort((a, b) => a.level.testRows - b.level.testRows)
    .at(0);
}

/** Fewer misses than this could all fall on one side by chance. */
const LEAST_MISSES = 10;

/** On which side of their intervals the outcomes were missed, if three in four were on one. */
export function missedSide({ missedAbove = 0, missedBelow = 0 }: Figures): string | undefined {
  const [most, all] = [Math.max(missedAbove, missedBelow), missedAbove + missedBelow];
  if (!(all >= LEAST_MISSES && most >= 0.75 * all)) return undefined;
  return `Most of its missed outcomes lie ${missedAbove > missedBelow ? 'above' : 'below'} their intervals.`;
}

export const unlikeCalibration: Sentence = (summary) => {
  if (!failsOverall(summary)) return undefined;
  const { analysis, applied, overall } = summary;
  const rows = `${applied ? 'new' : 'test'} rows`;
  const seat = seatOfShortfall(summary);
  if (seat) {
    const rest = `${termsFor(analysis).theRate} is ${rateScale(analysis).text({ coverage: seat.rest })}`;
    return [
      `The shortfall is mainly in ${groupInProse(seat.level, summary)}; for the rest, ${rest}.`,
      unpromised(seat.level, summary) || `That group’s ${rows} seem unlike its calibration rows.`,
      missedSide(seat.level),
    ]
      .filter(Boolean)
      .join(' ');
  }
  const { meanObserved, meanPredicted, meanWidth } = overall;
  const cause = `Failing overall${isBalanced(analysis) ? ', balanced or pooled,' : ''} suggests that the ${rows} are unlike the calibration rows.`;
  if (meanObserved == null || meanPredicted == null || Math.abs(meanObserved - meanPredicted) <= (meanWidth ?? 0) / 2)
    return cause;
  return `The outcomes average ${formatNumber(meanObserved)} and the predictions ${formatNumber(meanPredicted)}: check that ${formatName(analysis.target ?? '', 30)} and the inputs are in the units that were calibrated. ${cause}`;
};

export const farOutside: Sentence = ({ newRows: figures }) => {
  if (!figures?.farOutside) return undefined;
  const { rows, columns } = figures.farOutside;
  const names = formatList(
    columns.map((name) => formatName(name, 30)),
    4,
  );
  return `${isWithheld(rows) ? 'Some new rows' : `${formatCount(rows)} of ${countOf(figures.rows, 'new row')}`} ${rows === 1 ? 'holds a value' : 'hold values'} far outside anything seen before, in ${names}. Check the units and the typing before using ${rows === 1 ? 'its answer' : 'their answers'}; cp_note marks ${rows === 1 ? 'it' : 'them'}.`;
};

/** A threshold from a group's own few rows can do worse than the pooled one did. */
function loweredByBalance(group: GroupFigures, { analysis, pooled }: Summary): string | undefined {
  const before = pooled.groups.find(({ label }) => label === group.label);
  if (!group.guaranteed || !before?.ci || fallsShort(before.verdict) || !(before.coverage! > group.coverage!))
    return undefined;
  const rows = isWithheld(group.calibrationRows) ? '' : ` (${formatCount(group.calibrationRows)})`;
  return `Pooled, its ${termsFor(analysis).rate} would be ${rateScale(analysis).text(before)}: balancing relies on the group’s own calibration rows${rows}, and is less steady the fewer they are.`;
}

/** An inconclusive level that was promised nothing, and whose whole confidence interval misses the goal itself. */
const nearShortfall: Sentence = (summary) => {
  const { analysis, groups } = summary;
  const [group] = groups
    .filter(({ kind, verdict, guaranteed }) => kind === 'level' && verdict === 'inconclusive' && !guaranteed)
    .filter(({ ci }) => ci && ci[1] < 1 - analysis.alpha)
    .sort(weakestFirst);
  if (!group) return undefined;
  const { theRate, goal } = termsFor(analysis);
  return `${capitalised(theRate)} may miss the ${goal} for ${groupInProse(group, summary)} (${rateScale(analysis).text(group)}), which has no guarantee.`;
};

/** What to make of the group that the headline names. */
const shortfall: Sentence = (summary) => {
  const { analysis } = summary;
  if (noGuarantee(summary) || failsOverall(summary)) return undefined;
  const [worst] = shortGroups(judgedGroups(summary));
  if (!worst) return nearShortfall(summary);
  const luck =
    worst.verdict === 'below-target' &&
    `With ${countOf(worst.testRows, termsFor(analysis).testRow)}, chance could explain that shortfall (adjusted p = ${formatPValue(worst.adjustedPValue)}).`;
  return [unpromised(worst, summary), luck, loweredByBalance(worst, summary)].filter(Boolean).join(' ') || undefined;
};

export const balancing: Sentence = (summary) => {
  const { analysis, pooled, groups } = summary;
  if (!pooled.overall.testRows || !isBalanced(analysis) || groups.length === 0 || failsOverall(summary))
    return undefined;
  const scale = rateScale(analysis);
  const { rate, size } = termsFor(analysis);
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

/** Who set the one threshold of `strictest`, and who had no say. `row` is the kind of row that is counted. */
export function strictestText({ setBy, leftOut }: Strictest, summary: Summary, threshold: string, row: string): string {
  const counted = ({ calibrationRows }: CalibratedLevel, noun?: string): string =>
    isWithheld(calibrationRows) ? '' : ` (${noun ? countOf(calibrationRows, noun) : formatCount(calibrationRows)})`;
  const setter = setBy.pairs.length > 0 ? groupInProse(setBy, summary) : 'everyone together';
  const small = formatList(
    leftOut.map((level) => groupInProse(level, summary) + counted(level)),
    4,
  );
  const unpromised =
    small &&
    ` There is no guarantee for ${small}, with too few ${row}s.${summary.withheld?.some(({ kind }) => kind === 'level') ? ' A withheld group may have none either.' : ''}`;
  return `The ${threshold} is the one that ${setter} needs${counted(setBy, row)}.${unpromised}`;
}

export const whoSetThreshold: Sentence = (summary) =>
  summary.strictest && summary.overall.verdict !== 'uncalibrated'
    ? strictestText(summary.strictest, summary, 'threshold', 'calibration row')
    : undefined;

export const withheldGroups: Sentence = ({ withheld = [] }) => {
  if (withheld.length === 0) return undefined;
  const cells = withheld.filter(({ kind }) => kind === 'cell').length;
  const counts = [
    cells < withheld.length && countOf(withheld.length - cells, 'group'),
    cells > 0 && countOf(cells, 'combination of groups', 'combinations of groups'),
  ];
  return `The figures of ${counts.filter(Boolean).join(' and ')} are withheld to protect small ones. Any of them may fall short.`;
};

export const hiddenGroupText: Sentence = ({ analysis, hiddenGroups: [first] }) =>
  first &&
  `An exploratory search found a weak group that nobody named: ${formatName(first.rule, 100)} (${termsFor(analysis).rate} ${rateScale(analysis).text(first)}).`;

/** `beyond` qualifies the statement that none was detected. */
export function driftText(summary: Summary, beyond: string = ''): string | undefined {
  const { tests = [], tooFewRows } = summary.drift.find(({ rows }) => rows === 'new') ?? {};
  if (tooFewRows) return 'There are too few rows to test whether the new rows are like the calibration rows.';
  // A serious warning stands beside the finding, and says the same.
  if (tests.length === 0 || summary.warnings.some(({ code, serious }) => code === 'drift' && serious)) return undefined;
  const drifted = tests.filter((test) => test.drifted).sort((a, b) => b.effect - a.effect);
  if (drifted.length > 0) return `The new rows differ from the calibration rows in ${driftedNames(drifted)}.`;
  const unseen = summary.applied && hasAudit(summary) ? '' : ' A shift in the outcome itself would not show.';
  return `No drift was detected between the calibration rows and the new rows${beyond}.${unseen}`;
}

/** What a task has to say of the new rows, then how many of them have no proper answer. */
export function newRowsText(
  { analysis, newRows: figures }: Summary,
  own: (figures: NewRowFigures) => (string | false)[],
): string | undefined {
  if (!figures || isWithheld(figures.rows)) return undefined;
  const sentences = [
    ...own(figures),
    figures.unbounded > 0 &&
      `${countOf(figures.unbounded, 'new row has', 'new rows have')} no finite ${termsFor(analysis).threshold}.`,
    figures.unanswered > 0 && `${countOf(figures.unanswered, 'new row')} could not be answered.`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

/** Whether the guarantee holds, and why a group falls short: the weightiest first. */
export const CAUSES = [noGuarantee, unlikeCalibration, farOutside, shortfall];
