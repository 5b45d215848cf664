import { countOf, formatList, formatName, formatNumber, NO_FIGURE } from '../format';
import type { Comparison, Metric } from '../results/comparisons';
import type { Range } from '../results/figures';
import { groupKey } from '../results/group-key';
import type { Summary } from '../results/summary';
import type { Headline } from './headline';
import { groupInProse, hasAudit, TERMS } from './terms';
import { SHAPES, type VerdictLook } from './verdicts';

export const METRICS: Record<Metric, { name: string; better: 'higher' | 'lower'; test: string }> = {
  auc: { name: 'AUC', better: 'higher', test: 'DeLong’s paired test' },
  brier: { name: 'Brier score', better: 'lower', test: 'the paired t test' },
  absoluteError: { name: 'mean absolute error', better: 'lower', test: 'the paired t test' },
  squaredError: { name: 'mean squared error', better: 'lower', test: 'the paired t test' },
};

export const COMPARISON_VERDICTS: Record<Comparison['verdict'], VerdictLook> = {
  better: { word: 'Better', tone: 'pass', shape: SHAPES.circle },
  worse: { word: 'Worse', tone: 'fail', shape: SHAPES.triangle },
  inconclusive: { word: 'Inconclusive', tone: 'caution', shape: SHAPES.diamond },
};

/** `+0.42` */
export function signed(value: number | null | undefined): string {
  return `${(value ?? 0) > 0 ? '+' : ''}${formatNumber(value)}`;
}

/** `−0.12 to +0.42` */
export function signedRange(range: Range | null | undefined): string {
  return range ? `${signed(range[0])} to ${signed(range[1])}` : NO_FIGURE;
}

export const challengerName = (name: string): string => `“${formatName(name, 40)}”`;

/** The comparisons of each challenger on each metric. */
export function comparisonLists({ challengers = [], comparisons = [] }: Summary): Comparison[][] {
  return challengers
    .flatMap(({ name }) =>
      Object.keys(METRICS).map((metric) =>
        comparisons.filter((each) => each.challenger === name && each.metric === metric),
      ),
    )
    .filter((list) => list.length > 0);
}

/** Everyone's figures on the metrics that have this verdict, or else the groups that have it. */
function whereItIs(verdict: Comparison['verdict'], own: Comparison[], summary: Summary): string | undefined {
  const found = own.filter((each) => each.verdict === verdict);
  const overall = found.filter(({ pairs }) => pairs.length === 0);
  if (found.length === 0) return undefined;
  if (overall.length === 0)
    return `for ${formatList([...new Set(found.map((each) => groupInProse(each, summary)))], 2)}`;
  const figures = overall.map(({ metric, challengerValue, modelValue }) => {
    const digits = [3, 4, 5].find((n) => formatNumber(challengerValue, n) !== formatNumber(modelValue, n));
    return `${METRICS[metric].name} ${formatNumber(challengerValue, digits)} against ${formatNumber(modelValue, digits)}`;
  });
  return `overall (${figures.join('; ')})`;
}

/** Whether `minCell` took away tests, which may have gone either way. */
function hasWithheldTests(own: Comparison[], { groups, withheld = [] }: Summary): boolean {
  const levels = [...groups, ...withheld].filter(({ kind }) => kind === 'level');
  return new Set(own.map(groupKey)).size < 1 + levels.length;
}

function challengerFinding(name: string, summary: Summary): Headline {
  const own = summary.comparisons?.filter(({ challenger }) => challenger === name) ?? [];
  const subject = `The challenger ${challengerName(name)}`;
  const model = `the ${TERMS[summary.analysis.task].model}`;
  const [better, worse] = [whereItIs('better', own, summary), whereItIs('worse', own, summary)];
  const isPartial = hasWithheldTests(own, summary);
  const unseen = isPartial ? ' Other tests are withheld, and may differ.' : '';
  if (better) {
    const but = worse ? `, but worse ${worse}` : '';
    return { tone: 'caution', headline: `${subject} is better than ${model} ${better}${but}.${unseen}` };
  }
  if (worse) return { tone: 'neutral', headline: `${subject} is worse than ${model} ${worse}.${unseen}` };
  const tests = own.filter(({ pValue }) => pValue !== null).length;
  if (tests === 0 && isPartial)
    return { tone: 'neutral', headline: `The tests of ${challengerName(name)} against ${model} are withheld.` };
  return {
    tone: 'neutral',
    headline:
      tests > 0
        ? `${subject} was not shown to be better or worse than ${model}, in ${countOf(tests, 'test')}. That does not show them to be equal.${unseen}`
        : `No test of ${challengerName(name)} against ${model} can be given, for want of test rows to compare them on.`,
  };
}

/** A sentence for each challenger. */
export function challengerFindings(summary: Summary): Headline[] {
  return hasAudit(summary) ? (summary.challengers ?? []).map(({ name }) => challengerFinding(name, summary)) : [];
}
