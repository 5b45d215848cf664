import { countOf, formatCount, formatExactPercent, formatPercent } from '../../format';
import type { Figures, GroupFigures } from '../../results/figures';
import { NEARLY_EVERYONE } from '../../results/risk';
import type { NewRowFigures, Summary } from '../../results/summary';
import { isWithheld } from '../../results/withheld';
import { ranked } from '../../shortlist';
import { type Headline, shortGroups, unsettled, withoutAudit } from '../../wording/headline';
import { capitalised, groupInProse, hasAudit, termsFor } from '../../wording/terms';
import { fallsShort } from '../../wording/verdicts';
import { gapText, leadingGap, shownGaps } from './gaps';
import { eventName, OPPOSITE, peopleWithEvent, ruleText } from './names';
import {
  auditedRate,
  countedIn,
  hasCutoff,
  hasPromise,
  hasZones,
  isKnown,
  mistakesOf,
  type PromisedRate,
  RATES,
  type Share,
  shareText,
} from './rates';

export function levelsOf({ groups }: Summary): GroupFigures[] {
  return groups.filter(({ kind }) => kind === 'level');
}

/** The run as if its second promise were the one audited. */
export function ruleInAudit(summary: Summary): Summary | undefined {
  const { overall, groups } = summary;
  if (!overall.ruleIn) return undefined;
  return {
    ...summary,
    overall: overall.ruleIn,
    groups: groups.flatMap((group) => (group.ruleIn ? [{ ...group, ...group.ruleIn }] : [])),
  };
}

/** `with alerts for risk ≥ 20%` */
function atCutoff({ analysis, cutoffRules: [rule] = [] }: Summary): string {
  const text = ruleText(rule, analysis, hasZones(analysis) && rule ? OPPOSITE[rule.flaggedWhen] : undefined);
  if (text) return `with ${hasZones(analysis) ? 'an all-clear' : 'alerts'} for ${text}`;
  return analysis.balance === 'groups' ? 'with a cut-off for each group' : 'at its cut-off';
}

/** The mistakes that a promise is about, as a clause. */
function mistakesClause({ analysis }: Summary, rate: PromisedRate, share: Share): string {
  const marks = hasPromise(analysis) ? [analysis.alpha] : [];
  const count = (noun: string): string => shareText(share, noun, marks);
  const [event, zones] = [peopleWithEvent(analysis, share[1]), hasZones(analysis)];
  return {
    sensitivity: `the model ${zones ? 'rules out' : 'misses'} ${formatCount(share[0])} (${formatPercent(share[0] / share[1], marks)}) of the ${formatCount(share[1])} ${event}`,
    specificity: `the model ${zones ? 'rules in' : 'flags'} ${count('non-event')}`,
    npv: `${count('all-clear')} ${share[0] === 1 ? 'is' : 'are'} wrong`,
    ppv: `${count('alert')} ${share[0] === 1 ? 'is' : 'are'} false`,
  }[rate];
}

/** A cut-off that flags nearly everyone, or nobody, decides nothing. */
function decidesNothing({ analysis }: Summary, flagged: Share | undefined): string | undefined {
  if (!flagged) return undefined;
  const [count, rows] = flagged;
  const zones = hasZones(analysis);
  if (count === 0) return zones ? 'everyone is ruled out' : 'nobody is flagged';
  if (count === rows) return zones ? 'nobody is ruled out' : 'everyone is flagged';
  if (count / rows <= NEARLY_EVERYONE) return undefined;
  return zones
    ? `hardly anyone is ruled out, ${shareText([rows - count, rows], 'row')}`
    : `nearly everyone is flagged, ${shareText(flagged, 'row', [NEARLY_EVERYONE])}`;
}

function failsAnywhere({ overall, groups }: Summary): boolean {
  return [overall, ...groups].some(({ verdict }) => fallsShort(verdict));
}

/** The other groups that fall short. A combination is told from a single group, or a reader looks for it in the chart. */
function alsoShort(worst: GroupFigures, others: GroupFigures[]): string {
  const cells = others.filter(({ kind }) => kind === 'cell');
  const isWithin = cells.every(({ by }) => worst.pairs.every(([column, level]) => by[column] === level));
  const combinations = countOf(cells.length, worst.kind === 'cell' ? 'other combination' : 'combination');
  const counts = [
    cells.length < others.length && countOf(others.length - cells.length, 'other group'),
    cells.length > 0 && `${combinations} ${isWithin ? 'within it' : 'of groups'}`,
  ].filter(Boolean);
  return counts.length > 0 ? `, as in ${counts.join(' and ')}` : '';
}

/** The clause about unsettled groups. One that was seen above the limit leads it, with its count. */
function withHighest(open: string, summary: Summary): string {
  const { alpha } = summary.analysis;
  const worst = mostMistaken(summary);
  const share = worst && mistakesOf(worst);
  if (!share || worst.verdict !== 'inconclusive' || share[0] / share[1] <= alpha) return open;
  const name = groupInProse(worst, summary);
  const rest = open.startsWith(`${name} `) ? `, which${open.slice(name.length)}` : `; ${open}`;
  return `${shareText(share, '', [alpha])} for ${name}${rest}`;
}

/** What follows the count of mistakes when they are held to a promise. */
function againstPromise(summary: Summary): Headline {
  const { analysis, overall, groups, withheld = [] } = summary;
  const allowed = `the ${formatExactPercent(analysis.alpha)} allowed`;
  const [worst, ...others] = shortGroups(groups);
  const share = worst && mistakesOf(worst);
  const inWorst =
    worst && `${share ? shareText(share, '', [analysis.alpha]) : 'too many'} for ${groupInProse(worst, summary)}`;
  if (fallsShort(overall.verdict))
    return { tone: 'fail', headline: `, more than ${allowed}${worst ? `, and ${inWorst}` : ''}` };
  if (worst) return { tone: 'fail', headline: `, but ${inWorst}: more than ${allowed}${alsoShort(worst, others)}` };
  if (overall.unbounded !== 0)
    return {
      tone: 'caution',
      headline: `, not counting the groups too small for a cut-off, where ${termsFor(analysis).unbounded}`,
    };
  if (overall.verdict !== 'on-target')
    return { tone: 'caution', headline: `; the rows are too few to tell whether that is within ${allowed}` };
  const levels = levelsOf(summary);
  const open = unsettled({ ...summary, groups: levels, withheld: withheld.filter(({ kind }) => kind === 'level') });
  if (open) return { tone: 'caution', headline: `, in line with ${allowed}, but ${withHighest(open, summary)}` };
  return {
    tone: 'pass',
    headline: `, in line with ${allowed}${levels.length > 0 ? ' overall and in each single group' : ''}`,
  };
}

/** The single group with the largest share of mistakes, if any has one. */
function mostMistaken(summary: Summary): GroupFigures | undefined {
  return ranked(levelsOf(summary), (level) => (mistakesOf(level)?.[0] ? 1 - level.coverage! : null)).at(0);
}

/** What follows the count of mistakes when nothing is promised: the largest gap in them that chance doesn't explain. */
function againstEachOther(summary: Summary): Headline {
  const gap = leadingGap(summary);
  const tone = shownGaps(summary).length > 0 ? 'caution' : 'neutral';
  const text = gap && gapText(gap, summary, true);
  if (text) return { tone, headline: `: ${text}` };
  const worst = levelsOf(summary).length > 1 && mostMistaken(summary);
  if (!worst) return { tone, headline: '' };
  const among = summary.withheld?.length ? ' of those listed' : '';
  const isTested = !gap && summary.gaps?.some(({ metric }) => metric === auditedRate(summary.analysis));
  return {
    tone,
    headline: `. The single group with the highest share${among} is ${groupInProse(worst, summary)}, at ${shareText(mistakesOf(worst)!)}${isTested ? ', but no gap in misses was shown' : ''}`,
  };
}

/** Under `both`, the second promise is named when it is not plainly kept. */
function withSecondPromise(summary: Summary, first: Headline): Headline {
  const second = ruleInAudit(summary);
  const share = second && mistakesOf(second.overall);
  if (summary.analysis.method.promise !== 'both') return first;
  if (!second)
    return {
      tone: first.tone === 'fail' ? 'fail' : 'caution',
      headline: `${first.headline}; the audit of the second promise is withheld`,
    };
  const count = share && mistakesClause(summary, 'specificity', share).replace('the model', 'it');
  if (failsAnywhere(second))
    return {
      tone: 'fail',
      headline: `${first.headline}; ${count ? count + againstPromise(second).headline : 'it flags too many non-events'}`,
    };
  const tone = first.tone === 'pass' && (!share || againstPromise(second).tone !== 'pass') ? 'caution' : first.tone;
  return { tone, headline: count ? `${first.headline}; ${count}` : first.headline };
}

function whyUnmeasured({ analysis, overall }: Summary): string {
  const { name, row } = RATES[auditedRate(analysis)];
  if (overall.verdict === 'uncalibrated')
    return `the calibration rows allow no cut-off that keeps a ${name} of ${formatExactPercent(1 - analysis.alpha)}`;
  return overall.testRows === 0
    ? `${name} was not measured, for want of ${row}s`
    : `the ${name} is withheld, since it rests on too few rows`;
}

function cutoffHeadline(summary: Summary): Headline {
  const { analysis, overall } = summary;
  const useless = decidesNothing(summary, countedIn(overall.risk, 'flagRate'));
  const share = mistakesOf(overall);
  if (!share) {
    const tone = failsAnywhere(summary) ? 'fail' : 'caution';
    return withSecondPromise(summary, { tone, headline: `${useless ? `${useless}: ` : ''}${whyUnmeasured(summary)}` });
  }
  const { tone, headline } = hasPromise(analysis) ? againstPromise(summary) : againstEachOther(summary);
  const counts = `${atCutoff(summary)}, ${mistakesClause(summary, auditedRate(analysis), share)}${headline}`;
  return withSecondPromise(
    summary,
    useless
      ? { tone: tone === 'fail' ? tone : 'caution', headline: `${useless}. ${capitalised(counts)}` }
      : { tone, headline: counts },
  );
}

export const aucOf = ({ risk }: Figures): number | undefined =>
  isKnown(risk?.auc?.value) ? risk.auc.value : undefined;

/** With no cut-off, all that can be counted is how well the model ranks people. */
function rankingHeadline(summary: Summary): Headline {
  const auc = aucOf(summary.overall);
  if (auc === undefined)
    return { tone: 'neutral', headline: 'no cut-off was given, and these rows give no AUC that can be shown' };
  const times = (share: number): string => formatCount(100 * share);
  const [lowest] = ranked(levelsOf(summary), (level) => -(level.risk?.auc?.ci?.[1] ?? NaN));
  const lags = lowest && lowest.risk!.auc!.ci![1] < auc;
  const lag = lags ? `, but in ${times(aucOf(lowest)!)} for ${groupInProse(lowest, summary)}` : '';
  return {
    tone: lags || auc <= 0.5 ? 'caution' : 'neutral',
    headline: `the model ranks a ${eventName(summary.analysis)} event ahead of a non-event in ${times(auc)} of 100 pairs${lag}`,
  };
}

function newRowsClause(summary: Summary, { rows, unanswered, flagged }: NewRowFigures): string {
  const answered = rows - unanswered;
  if (isWithheld(answered)) return 'the new rows were scored';
  if (!isKnown(flagged) || answered === 0) return `${countOf(answered, 'new row was', 'new rows were')} scored`;
  const fate = hasZones(summary.analysis) ? 'ruled out' : 'flagged';
  const count = hasZones(summary.analysis) ? answered - flagged : flagged;
  const useless = decidesNothing(summary, [flagged, answered]);
  return (
    useless ??
    `${atCutoff(summary)}, ${shareText([count, answered], 'new row')} ${count === 1 ? 'was' : 'were'} ${fate}`
  );
}

export function headline(summary: Summary): Headline {
  const { analysis, newRows } = summary;
  if (newRows && !hasAudit(summary)) return withoutAudit(summary, newRows, newRowsClause(summary, newRows));
  return hasCutoff(analysis) ? cutoffHeadline(summary) : rankingHeadline(summary);
}
