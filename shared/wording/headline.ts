import { countOf, formatCount, formatGroup, formatList, formatPercent } from '../format';
import type { Figures, GroupFigures } from '../results/figures';
import type { Summary } from '../results/summary';
import { isWholeClass, weakestFirst } from './audit-rows';
import { balancesClasses, hasAudit, rateScale, TERMS } from './terms';
import { fallsShort, type Tone, UNBOUNDED } from './verdicts';

export interface Headline {
  tone: Tone;
  headline: string;
}

/** A detector that misses most known outliers has failed, whatever its false alarms. */
export function hasLowRecall({ recall }: Figures): boolean {
  return typeof recall === 'number' && recall < 0.5;
}

/** The groups that decide the finding: classes count only when they were balanced. */
export function judgedGroups({ analysis, groups }: Summary): GroupFigures[] {
  return groups.filter((group) => group.kind !== 'class' || balancesClasses(analysis));
}

/** Those that fall short. A level or a whole class leads, as it is easier to grasp than a combination. */
export function shortGroups(groups: GroupFigures[]): GroupFigures[] {
  const compound = (group: GroupFigures): number => (group.kind === 'level' || isWholeClass(group) ? 0 : 1);
  return groups
    .filter((group) => fallsShort(group.verdict))
    .sort((a, b) => compound(a) - compound(b) || weakestFirst(a, b));
}

function unsettled(summary: Summary): string {
  const groups = judgedGroups(summary);
  const count = (...verdicts: string[]): number => groups.filter(({ verdict }) => verdicts.includes(verdict)).length;
  const parts: [number, string, string][] = [
    [count('uncalibrated'), 'is too small to calibrate', 'are too small to calibrate'],
    [count('inconclusive', 'no-test-rows'), 'has too few rows to tell', 'have too few rows to tell'],
    [summary.withheld?.length ?? 0, 'is withheld', 'are withheld'],
  ];
  const total = countOf(groups.length + (summary.withheld?.length ?? 0), 'group');
  return formatList(
    parts
      .filter(([size]) => size > 0)
      .map(([size, one, many], i) => `${formatCount(size)}${i === 0 ? ` of ${total}` : ''} ${size === 1 ? one : many}`),
  );
}

/** Of coverage or false alarms alone. It starts in lower case, to follow a clause on recall. */
function rateClause(summary: Summary): Headline {
  const { analysis, overall } = summary;
  const scale = rateScale(analysis);
  const outliers = analysis.task === 'outliers';
  const subject = !outliers
    ? 'coverage'
    : analysis.method.control === 'fdr'
      ? 'the share of clean rows with p ≤ α'
      : 'the false-alarm rate';
  const goal = `the ${scale.goalText} ${TERMS[analysis.task].goal}`;
  const fails = outliers ? `exceeds ${goal}` : `falls short of ${goal}`;
  const meets = `is in line with ${goal}`;
  const everyone = scale.text(overall);
  const say = (tone: Tone, headline: string): Headline => ({ tone, headline });

  if (overall.verdict === 'uncalibrated')
    return say('caution', `there are too few calibration rows for ${goal}, so ${UNBOUNDED[analysis.task]}`);
  if (overall.verdict === 'no-test-rows')
    return say('neutral', `${subject} was not measured, for want of ${TERMS[analysis.task].testRow}s`);

  const [worst, ...others] = shortGroups(judgedGroups(summary));
  const named = (group: GroupFigures): string => `${formatGroup(group.label)} (${scale.text(group)})`;
  if (fallsShort(overall.verdict)) {
    return say(
      'fail',
      `${subject} ${fails} overall (${everyone})${worst ? `, and for ${named(worst)}` : ''}${others.length > 0 ? ` and ${countOf(others.length, 'other group')}` : ''}`,
    );
  }
  if (worst) {
    const rest = others.length > 0 ? ` and ${countOf(others.length, 'other group')}` : '';
    return say('fail', `${subject} is ${everyone} overall, but ${fails} for ${named(worst)}${rest}`);
  }
  const [worstClass] = shortGroups(summary.groups);
  if (worstClass)
    return say('caution', `${subject} is ${everyone} overall, but ${fails} for rows with ${named(worstClass)}`);

  const open = unsettled(summary);
  if (overall.verdict === 'inconclusive') {
    return overall.unbounded > 0
      ? say(
          'caution',
          `for ${countOf(overall.unbounded, 'test row')} ${UNBOUNDED[analysis.task]}, for want of calibration rows; ${subject} in the rest is ${everyone}`,
        )
      : say(
          'caution',
          `${subject} is ${everyone}, but ${countOf(overall.testRows, TERMS[analysis.task].testRow)} cannot settle whether ${goal} is met`,
        );
  }
  if (open) return say('caution', `${subject} ${meets} overall (${everyone}), but ${open}`);
  const groups = judgedGroups(summary).length;
  return say(
    'pass',
    groups > 0
      ? `${subject} ${meets} overall (${everyone}) and in every group audited`
      : `${subject} (${everyone}) ${meets}; no groups were audited`,
  );
}

function withoutAudit({ analysis, newRows, drift, rows }: Summary): Headline {
  const answered = countOf(rows.new - (newRows?.unanswered ?? 0), 'new row');
  const given =
    analysis.task === 'outliers'
      ? `${formatCount(newRows?.flagged ?? 0)} of ${answered} ${newRows?.flagged === 1 ? 'was' : 'were'} flagged`
      : `${answered} got ${TERMS[analysis.task].answers}`;
  const unchecked =
    analysis.task === 'outliers'
      ? 'with no labels, false alarms could not be checked'
      : 'with no outcomes, coverage could not be checked';
  const drifted = drift.some(({ rows, tests }) => rows === 'new' && tests.some((test) => test.drifted));
  return drifted
    ? {
        tone: 'caution',
        headline: `${given}, but they differ from the calibration rows, so the guarantee may not hold; ${unchecked}`,
      }
    : { tone: 'neutral', headline: `${given}; ${unchecked}` };
}

/** The finding in one sentence, without its capital and full stop. */
export function headlineOf(summary: Summary): Headline {
  const { overall } = summary;
  if (!hasAudit(summary) && summary.rows.new > 0) return withoutAudit(summary);
  const rate = rateClause(summary);
  if (!overall.knownOutliers || typeof overall.recall !== 'number') return rate;
  const caught = `${formatCount(overall.caught)} of ${countOf(overall.knownOutliers, 'known outlier')} (recall ${formatPercent(overall.recall, [0.5])})`;
  return hasLowRecall(overall)
    ? { tone: 'fail', headline: `the detector misses most outliers: it caught only ${caught}; ${rate.headline}` }
    : { tone: rate.tone, headline: `the detector caught ${caught}; ${rate.headline}` };
}
