import { sentences } from '../../charts/chart';
import { countOf, formatCount, formatExactPercent, formatList, formatName, formatPercent } from '../../format';
import { type Alternative, NEARLY_EVERYONE } from '../../results/risk';
import type { Summary } from '../../results/summary';
import { leftOut, ranked } from '../../shortlist';
import { MIN_LEVEL_ROWS } from '../../specs/balances';
import { promiseOf } from '../../specs/tasks/risk-promises';
import {
  driftText,
  farOutside,
  newRowsText,
  noGuarantee,
  type Sentence,
  strictestText,
  unlikeCalibration,
  withheldGroups,
} from '../../wording/details';
import { guaranteeOf } from '../../wording/guarantee';
import { shortGroups } from '../../wording/headline';
import { lostReason } from '../../wording/risk-rows';
import { groupInProse, hasAudit } from '../../wording/terms';
import { fallsShort } from '../../wording/verdicts';
import { gapText, leadingGap, shownGaps, unprovenGapText } from './gaps';
import { levelsOf, ruleInAudit } from './headline';
import { givenText, ruleText } from './names';
import {
  auditedRate,
  countedIn,
  countsText,
  hasCutoff,
  hasPromise,
  hasZones,
  isAsGiven,
  isKnown,
  perHundred,
  RATES,
  type Share,
  shareText,
} from './rates';

export const BY_GROUP_CAUTION = 'A cut-off for each group treats people by their group, which the law may forbid.';

const noCutoff: Sentence = ({ analysis }) =>
  hasCutoff(analysis) ? undefined : 'No cut-off was given, so nobody is counted as flagged or missed.';

/** A saved cut-off was picked on the rows of its own analysis, and not on those that it is applied to. */
export function isPickedHere({ analysis: { method }, applied, warnings }: Summary): boolean {
  const isSameRows = !applied || warnings.some(({ code }) => code === 'same-data');
  return isSameRows && Boolean(method.pickedOnTheseRows) && method.cutoff !== undefined;
}

const pickedHere: Sentence = (summary) =>
  isPickedHere(summary)
    ? `The cut-off ${givenText(summary.analysis)} was picked by looking at these rows, so its figures are likely to look better than those of new rows will.`
    : undefined;

/** Those lost to follow-up get alerts too, at a rate that the audit does not count. */
function peopleCounted(summary: Summary): string {
  return hasLostRows(summary) ? 'people followed up' : 'people';
}

const alerts: Sentence = (summary) => {
  const {
    analysis,
    overall: { risk },
  } = summary;
  const [flagged, wrong, missed] = (['flagRate', 'ppv', 'sensitivity'] as const).map((rate) => countedIn(risk, rate));
  if (hasZones(analysis) || !flagged || !wrong || flagged[0] === flagged[1]) return undefined;
  return sentences(
    `It flags ${perHundred(flagged[0] / flagged[1])} of every 100 ${peopleCounted(summary)}, and ${shareText(wrong, 'alert')} ${wrong[0] === 1 ? 'is' : 'are'} false.`,
    missed && auditedRate(analysis) !== 'sensitivity' && `It misses ${shareText(missed, 'event')}.`,
  );
};

const zones: Sentence = (summary) => {
  const { analysis, overall, cutoffRules } = summary;
  const decisions = overall.risk?.decisions;
  if (!decisions) return undefined;
  const [out, referred, within] = [decisions['rule-out'], decisions.refer, decisions['rule-in']].map(
    ({ rows }) => rows / overall.risk!.rows,
  );
  if (![out, referred, within].every(isKnown)) return undefined;
  const upper = referred > 0 && ruleText(cutoffRules?.[1], analysis);
  return `Of every 100 ${peopleCounted(summary)}, ${perHundred(out)} are ruled out, ${perHundred(referred)} referred for a closer look, and ${perHundred(within)} ruled in${upper ? ` (${upper})` : ''}.`;
};

/** Whether rows were left out as lost to follow-up. An applied table lists no such exclusion, so there any may be. */
export function hasLostRows({ analysis: { horizon }, flow, applied }: Summary): boolean {
  if (horizon?.earlyExit !== 'lost') return false;
  return (
    applied !== undefined || flow.exclusions.some(({ reason, rows }) => reason === lostReason(horizon) && rows !== 0)
  );
}

/** Whether the test rows contradict a promise that was made to them. */
function isContradicted(summary: Summary): boolean {
  return [summary, ruleInAudit(summary)].some(
    (audit) =>
      audit && (fallsShort(audit.overall.verdict) || shortGroups(audit.groups).some(({ guaranteed }) => guaranteed)),
  );
}

function promisedTo({ analysis, cutoffRules = [], warnings, withheld = [], applied }: Summary): string {
  const { balance, balanceOn, groups, calibrationConfidence } = analysis;
  if (balance === 'none' || balanceOn.length === 0) return 'over everyone together, with no promise to any group';
  // Under minCell the lists below can lose the groups that have no guarantee. A warning stays, but not for a new group.
  const isPartial =
    (applied !== undefined && withheld.length > 0) ||
    warnings.some(({ code }) => code === 'level-left-out' || code === 'small-group') ||
    cutoffRules.some(({ cutoffs, strictest }) =>
      strictest ? strictest.leftOut.length > 0 : cutoffs.some(({ chanceOfFailing }) => chanceOfFailing === null),
    );
  const columns =
    balanceOn.length < groups.length ? ` of ${formatList(balanceOn.map((name) => formatName(name, 30)))}` : '';
  // A large group has no guarantee either, once one of its combinations borrows the pooled cut-off.
  const each = balance === 'groups' && balanceOn.length > 1 ? 'combination of groups' : 'group';
  const alone = calibrationConfidence === undefined ? '' : ', taken alone';
  return `in each ${each}${columns}${isPartial ? ' that has enough calibration rows' : ''}${alone}`;
}

/** A cut-off is called safe only with a confidence. Without one, its chance of failing is said. */
const safety: Sentence = (summary) => {
  const { analysis, cutoffRules = [], warnings, overall } = summary;
  if (isAsGiven(analysis) || !guaranteeOf(analysis, warnings).holds || overall.verdict === 'uncalibrated')
    return undefined;
  const cutoffs = cutoffRules.flatMap((rule) => rule.cutoffs);
  if (cutoffs.length > 0 && cutoffs.every(({ value }) => value === null)) return undefined;
  const several = hasZones(analysis) || analysis.balance === 'groups';
  const followed = hasLostRows(summary) ? ' among people not lost to follow-up' : '';
  const promise = `${promiseOf(analysis.method).clause(formatExactPercent(analysis.alpha))}${followed}, ${promisedTo(summary)}`;
  const { calibrationConfidence } = analysis;
  if (calibrationConfidence !== undefined) {
    const confidence = `with ${formatExactPercent(calibrationConfidence)} confidence`;
    const doubted = isContradicted(summary) || warnings.some(({ code, serious }) => code === 'drift' && serious);
    return doubted
      ? `${several ? 'The cut-offs were' : 'The cut-off was'} set so that, ${confidence}, ${promise}. These rows cast doubt on that.`
      : `${several ? 'The cut-offs are' : 'The cut-off is'} safe in this sense: ${confidence}, ${promise}.`;
  }
  const chances = cutoffs.map(({ chanceOfFailing }) => chanceOfFailing).filter(isKnown);
  const chance = formatPercent(Math.max(...chances));
  return sentences(
    `On average over calibration samples, ${promise}.`,
    chances.length > 0
      ? `The chance that ${several ? 'a given one of these cut-offs' : 'this very cut-off'} breaks that promise${analysis.balance === 'strictest' ? ' in a given group' : ''} is up to ${chance}.`
      : `${several ? 'Any one of these cut-offs' : 'This very cut-off'} may well break that promise.`,
  );
};

/** Who set each strictest cut-off, and who has no guarantee. */
export function strictestOrigins(summary: Summary, namesLeftOut: boolean): string | undefined {
  const { analysis, cutoffRules = [] } = summary;
  const names = hasZones(analysis) ? ['rule-out cut-off', 'rule-in cut-off'] : ['cut-off'];
  const told = cutoffRules.map(({ strictest, promise, cutoffs }, i) => {
    if (!strictest || !promise || cutoffs[0]?.value === null) return undefined;
    const named = namesLeftOut ? strictest : { ...strictest, leftOut: [] };
    return strictestText(named, summary, names[i], `calibration ${RATES[promise].row}`);
  });
  return sentences(...told) || undefined;
}

/** A serious warning stands beside the finding, and names the groups that have no guarantee. */
const whoSetIt: Sentence = (summary) =>
  strictestOrigins(summary, !summary.warnings.some(({ code }) => code === 'level-left-out'));

const byGroup: Sentence = ({ analysis }) =>
  !isAsGiven(analysis) && analysis.balance === 'groups' ? BY_GROUP_CAUTION : undefined;

/** The groups with no guarantee: the one that the headline names, or else the single group that fares worst. */
const unpromised: Sentence = (summary) => {
  const { analysis } = summary;
  if (analysis.balance === 'none' || !guaranteeOf(analysis, summary.warnings).holds) return undefined;
  const levels = levelsOf(summary).filter(({ guaranteed }) => !guaranteed);
  const [short] = shortGroups(summary.groups);
  const named = short && !short.guaranteed ? short : ranked(levels, ({ coverage }) => -(coverage ?? 1)).at(0);
  if (!named) return undefined;
  const { length } = leftOut([named], levels);
  const others = length > 0 ? `, or ${countOf(length, named.kind === 'cell' ? 'single group' : 'other group')}` : '';
  const why =
    named.kind === 'cell' && analysis.balance === 'strictest' && !others
      ? ': it is for single groups, and not for combinations'
      : '';
  return `The guarantee does not reach ${groupInProse(named, summary)}${others}${why}.`;
};

/** The alternative in force, and the one to hold it against: the user's own cut-off, or else the pooled one. */
export function beforeAndAfter({
  analysis,
  alternatives = [],
}: Summary): { before: Alternative; after: Alternative; name: string } | undefined {
  const find = (wanted: Alternative['balance']): Alternative | undefined =>
    alternatives.find(({ balance }) => balance === wanted);
  const after = find(analysis.balance as Alternative['balance']);
  const before = find('as-given') ?? find('none');
  if (!before || !after || before === after || ![before.flagged, after.flagged, after.rows].every(isKnown))
    return undefined;
  return { before, after, name: before.balance === 'none' ? 'a pooled cut-off' : 'the cut-off in use' };
}

function trade(before: Alternative, after: Alternative, people: string): string {
  const change = (from: string, to: string): string => (from === to ? `stay at ${to}` : `go from ${from} to ${to}`);
  const [from, to] = [before, after].map(({ flagged, rows }) => perHundred(flagged / rows));
  const missed = [before.missed, after.missed, after.events].every(isKnown)
    ? `, and missed events ${change(formatCount(before.missed), formatCount(after.missed))} of ${formatCount(after.events)}`
    : '';
  return `alerts per 100 ${people} ${change(from, to)}${missed}`;
}

const cost: Sentence = (summary) => {
  const pair = beforeAndAfter(summary);
  if (!pair || (pair.before.flagged === pair.after.flagged && pair.before.missed === pair.after.missed))
    return undefined;
  const own = pair.before.balance === 'as-given' ? ` (${givenText(summary.analysis)})` : '';
  const wrong = countedIn(summary.overall.risk, 'ppv');
  return sentences(
    `Beside ${pair.name}${own}, ${trade(pair.before, pair.after, peopleCounted(summary))}.`,
    hasZones(summary.analysis)
      ? 'Anyone not ruled out counts as an alert.'
      : wrong && `Of the alerts, ${formatPercent(wrong[0] / wrong[1])} are false.`,
  );
};

/** The single groups in which the cut-off tells nobody apart, from the column in which they hold most people. */
const flagsWholeGroups: Sentence = (summary) => {
  const isNearlyAll = ([flagged, rows]: Share): boolean => flagged / rows > NEARLY_EVERYONE;
  const everyone = countedIn(summary.overall.risk, 'flagRate');
  // The headline says so if it is true of everyone.
  if (!everyone || isNearlyAll(everyone)) return undefined;
  const whole = levelsOf(summary).flatMap((level) => {
    const share = countedIn(level.risk, 'flagRate');
    return share && share[1] >= MIN_LEVEL_ROWS && isNearlyAll(share) ? [{ level, share }] : [];
  });
  const total = (some: typeof whole, part: 0 | 1): number => some.reduce((sum, { share }) => sum + share[part], 0);
  const byColumn = summary.analysis.groups.map(({ column }) =>
    whole.filter(({ level }) => level.pairs[0][0] === column),
  );
  const [most] = ranked(byColumn, (some) => total(some, 1) || null);
  if (!most) return undefined;
  const names = formatList(
    most.map(({ level }) => groupInProse(level, summary)),
    3,
  );
  const share: Share = [total(most, 0), total(most, 1)];
  return `For ${names}, ${share[0] < share[1] ? 'nearly ' : ''}everyone gets an alert (${countsText(share)}).`;
};

/** The headline of a cut-off with no promise has the first gap already. */
const gaps: Sentence = (summary) => {
  const all = shownGaps(summary);
  const told = hasPromise(summary.analysis) ? undefined : leadingGap(summary);
  const next = all.find(({ metric }) => metric !== told?.metric);
  const text = next && gapText(next, summary);
  if (!text) return undefined;
  const kind = told
    ? 'gap of another kind'
    : next.metric === auditedRate(summary.analysis)
      ? `gap in ${RATES[next.metric].name}`
      : 'gap';
  return `The largest ${kind} that chance doesn’t explain: ${text}.`;
};

const prevalence: Sentence = ({ analysis, overall }) => {
  if (!promiseOf(analysis.method).predictive) return undefined;
  const share = overall.risk?.prevalence?.value;
  return `${RATES[auditedRate(analysis)].name} depends on how common the event is${isKnown(share) ? `, here ${formatPercent(share)}` : ''}. It won’t carry over to people among whom that differs.`;
};

const newRows: Sentence = (summary) =>
  newRowsText(summary, ({ rows, flagged }) => [
    isKnown(flagged) &&
      hasAudit(summary) &&
      !summary.applied &&
      `Of ${countOf(rows, 'new row')}, ${formatCount(flagged)} ${flagged === 1 ? 'was' : 'were'} ${hasZones(summary.analysis) ? 'not ruled out' : 'flagged'}.`,
  ]);

/** Several sentences as one, as the screen shows only the first unasked. */
function together(...parts: Sentence[]): Sentence {
  return (summary) => sentences(...parts.map((part) => part(summary))) || undefined;
}

const whenCalibrated =
  (sentence: Sentence): Sentence =>
  (summary) =>
    isAsGiven(summary.analysis) ? undefined : sentence(summary);

const whenGiven =
  (sentence: Sentence): Sentence =>
  (summary) =>
    isAsGiven(summary.analysis) && hasCutoff(summary.analysis) ? sentence(summary) : undefined;

const notCalibrated: Sentence = () => 'This cut-off was not calibrated here, so it has no guarantee.';

export const details: Sentence[] = [
  noCutoff,
  whenCalibrated(noGuarantee),
  unlikeCalibration,
  farOutside,
  whenGiven(together(pickedHere, alerts, flagsWholeGroups, gaps)),
  zones,
  together(unpromised, safety, byGroup, whoSetIt),
  whenCalibrated(together((summary) => cost(summary) ?? alerts(summary), flagsWholeGroups, pickedHere)),
  prevalence,
  whenCalibrated(gaps),
  unprovenGapText,
  whenGiven(notCalibrated),
  withheldGroups,
  newRows,
  driftText,
];

export function reservation(summary: Summary): string | undefined {
  const differs = shownGaps(summary).some(({ metric }) => metric === auditedRate(summary.analysis));
  return differs ? `${RATES[auditedRate(summary.analysis)].name} differs between them` : undefined;
}
