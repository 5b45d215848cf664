import { outputColumns } from '../analysis/roles';
import { countOf, formatList, formatNumber, NO_FIGURE } from '../format';
import type { ChallengerAudit, Comparison, Metric } from '../results/comparisons';
import { groupKey } from '../results/group-key';
import type { Summary } from '../results/summary';
import { viewOf } from '../tasks/views';
import { rateAndCost } from './comparison-tables';
import { challengerName, METRICS } from './comparisons';
import type { Headline } from './headline';
import { groupInProse, hasAudit, TERMS } from './terms';

const isOverall = ({ pairs }: Comparison): boolean => pairs.length === 0;
const direction = ({ difference }: Comparison): 'higher' | 'lower' => (difference! > 0 ? 'higher' : 'lower');

/** `0.408 against 0.431`, with the digits that tell them apart. */
function bothValues({ challengerValue, modelValue }: Comparison): string {
  const digits = [3, 4, 5].find((n) => formatNumber(challengerValue, n) !== formatNumber(modelValue, n));
  return `${formatNumber(challengerValue, digits)} against ${formatNumber(modelValue, digits)}`;
}

/** The metrics that have this verdict: for everyone, or else in which groups. */
function whereItIs(verdict: Comparison['verdict'], own: Comparison[], summary: Summary): string {
  const found = own.filter((each) => each.verdict === verdict);
  const overall = found.filter(isOverall);
  if (overall.length > 0)
    return `${formatList(overall.map((each) => `${METRICS[each.metric].name} (${bothValues(each)})`))} overall`;
  const groupsOn = (metric: Metric): string =>
    formatList(
      found.filter((each) => each.metric === metric).map((each) => groupInProse(each, summary)),
      2,
    );
  const metrics = [...new Set(found.map(({ metric }) => metric))];
  return formatList(
    [...new Set(metrics.map(groupsOn))].map((groups) => {
      const names = metrics.filter((metric) => groupsOn(metric) === groups).map((metric) => METRICS[metric].name);
      return `${formatList(names)} for ${groups}`;
    }),
  );
}

/** An overall metric that settles nothing, and leans against the verdict that leads the sentence. */
function leanings(verdict: Comparison['verdict'], own: Comparison[]): string[] {
  return own
    .filter((each) => isOverall(each) && each.verdict === 'inconclusive' && each.pValue !== null && each.difference)
    .filter((each) => (direction(each) === METRICS[each.metric].better) !== (verdict === 'better'))
    .map(
      (each) =>
        `Its ${METRICS[each.metric].name} is ${direction(each)} (${bothValues(each)}), though chance could explain that.`,
    );
}

/** A better metric need not make better answers, which are what the report is about. */
function answersText({ overall }: ChallengerAudit, summary: Summary): string | undefined {
  const figures = rateAndCost(summary)
    .filter(({ text }) => text(overall) !== NO_FIGURE && text(summary.overall) !== NO_FIGURE)
    .map(({ heading, text }) => {
      const name = heading.replace(/^[A-Z](?=[a-z])/, (capital) => capital.toLowerCase());
      return `${name} ${text(overall)} against ${text(summary.overall)}`;
    });
  return figures.length > 0 ? `Untested: ${figures.join('; ')}.` : undefined;
}

/** Whether `minCell` took away tests, which may have gone either way. */
function hasWithheldTests(own: Comparison[], { groups, withheld = [] }: Summary): boolean {
  const levels = [...groups, ...withheld].filter(({ kind }) => kind === 'level');
  return new Set(own.map(groupKey)).size < 1 + levels.length;
}

/** With its column, if it has just the one. */
function modelName({ analysis }: Summary): string {
  const columns = outputColumns({ model: analysis.model });
  return `the ${TERMS[analysis.task].model}${columns.length === 1 ? ` ${challengerName(columns[0])}` : ''}`;
}

function challengerText(challenger: ChallengerAudit, summary: Summary): string {
  const name = challengerName(challenger.name);
  const own = summary.comparisons?.filter((each) => each.challenger === challenger.name) ?? [];
  const model = modelName(summary);
  const [better, worse] = [whereItIs('better', own, summary), whereItIs('worse', own, summary)];
  const isPartial = hasWithheldTests(own, summary);
  const tests = own.filter(({ pValue }) => pValue !== null).length;
  if (tests === 0)
    return isPartial
      ? `The tests of ${name} against ${model} are withheld.`
      : `No test of ${name} against ${model} can be given, for want of test rows to compare them on.`;
  const said = better
    ? [
        `The challenger ${name} does better than ${model} on ${better}${worse && `, but worse on ${worse}`}.`,
        ...leanings('better', own),
        answersText(challenger, summary),
        viewOf(summary).challengerCaveat?.(challenger, summary),
      ]
    : worse
      ? [`The challenger ${name} does worse than ${model} on ${worse}.`, ...leanings('worse', own)]
      : [
          `The challenger ${name} was not shown to be better or worse than ${model}, in ${countOf(tests, 'test')}. That does not show them to be equal.`,
        ];
  return [...said, isPartial && 'Other tests are withheld, and may differ.'].filter(Boolean).join(' ');
}

/** What is said of each challenger. It is no verdict on the audit, so it takes no verdict's mark. */
export function challengerFindings(summary: Summary): Headline[] {
  if (!hasAudit(summary)) return [];
  return (summary.challengers ?? []).map((each) => ({ tone: 'neutral', headline: challengerText(each, summary) }));
}
