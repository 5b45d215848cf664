import { balancesClasses } from '../analysis/needs-fit';
import type { Analysis } from '../analysis/schema';
import { countOf, formatCount, formatList } from '../format';
import type { GroupFigures, Verdict } from '../results/figures';
import type { NewRowFigures, Summary } from '../results/summary';
import { isWithheld } from '../results/withheld';
import { type AuditRow, isBroad, weakestFirst } from './audit-rows';
import { groupInProse, rateScale, termsFor } from './terms';
import { fallsShort, type Tone } from './verdicts';

export interface Headline {
  tone: Tone;
  headline: string;
}

/** The groups that decide the finding: classes count only when they were balanced. */
export function judgedGroups({ analysis, groups }: Summary): GroupFigures[] {
  return groups.filter((group) => group.kind !== 'class' || balancesClasses(analysis));
}

/** Those that fall short. A level or a whole class leads, as it is easier to grasp than a combination. */
export function shortGroups<Group extends AuditRow>(groups: Group[]): Group[] {
  return groups
    .filter((group) => fallsShort(group.verdict))
    .sort((a, b) => Number(isBroad(b)) - Number(isBroad(a)) || weakestFirst(a, b));
}

const TOO_SMALL = ['is too small to calibrate', 'are too small to calibrate'];
const TOO_FEW = ['has too few rows to tell', 'have too few rows to tell'];
const WITHHELD = ['is withheld', 'are withheld'];

/** The groups that neither pass nor fail; empty if there are none. */
export function unsettled(summary: Summary): string {
  const { withheld = [] } = summary;
  const groups = judgedGroups(summary);
  const having = (...verdicts: Verdict[]): GroupFigures[] => groups.filter(({ verdict }) => verdicts.includes(verdict));
  const parts = [
    { members: having('uncalibrated'), words: TOO_SMALL },
    { members: having('inconclusive', 'no-test-rows'), words: TOO_FEW },
    { members: withheld, words: WITHHELD },
  ].filter(({ members }) => members.length > 0);
  const total = groups.length + withheld.length;
  const subject = ({ length, 0: first }: typeof withheld, index: number): string => {
    if (index > 0) return formatCount(length);
    if (length === 1 && parts.length === 1) return groupInProse(first, summary);
    return `${length === total ? 'all' : `${formatCount(length)} of`} ${countOf(total, 'group')}`;
  };
  return formatList(
    parts.map(({ members, words }, index) => `${subject(members, index)} ${words[Math.min(1, members.length - 1)]}`),
  );
}

export function unboundedClause({ analysis, overall }: Summary): string {
  const rows = isWithheld(overall.unbounded)
    ? 'other test rows are'
    : countOf(overall.unbounded, 'more test row is', 'more test rows are');
  return balancesClasses(analysis)
    ? `${rows} in classes too rare to calibrate, which are never ruled out`
    : `${rows} in groups too small to calibrate, where ${termsFor(analysis).unbounded}`;
}

/** Of the audited rate. A task may put its own clause in place of the one that judges a measured rate. */
export function rateClause(summary: Summary, instead?: Headline): Headline {
  const { analysis, overall } = summary;
  const scale = rateScale(analysis);
  const subject = termsFor(analysis).theRate;
  const goal = `the ${scale.goalText} ${termsFor(analysis).goal}`;
  const fails = `${termsFor(analysis).fails} ${goal}`;
  const meets = `${subject} is in line with ${goal}`;
  const everyone = scale.text(overall);
  const named = (group: GroupFigures): string => `${groupInProse(group, summary)} (${scale.text(group)})`;
  const say = (tone: Tone, headline: string): Headline => ({ tone, headline });

  if (isWithheld(overall.testRows))
    return say('caution', `${subject} is withheld, since it rests on too few ${termsFor(analysis).testRow}s`);
  if (overall.verdict === 'uncalibrated')
    return say('caution', `there are too few calibration rows for ${goal}, so ${termsFor(analysis).unbounded}`);
  if (overall.verdict === 'no-test-rows')
    return say('neutral', `${subject} was not measured, for want of ${termsFor(analysis).testRow}s`);

  if (instead) return instead;
  const [worst, ...others] = shortGroups(judgedGroups(summary));
  const short =
    worst && `for ${named(worst)}${others.length > 0 ? ` and ${countOf(others.length, 'other group')}` : ''}`;
  if (fallsShort(overall.verdict))
    return say('fail', `${subject} ${fails} overall (${everyone})${short ? `, and ${short}` : ''}`);
  if (short) return say('fail', `${subject} is ${everyone} overall, but ${fails} ${short}`);
  const [worstClass, ...otherClasses] = shortGroups(summary.groups);
  if (worstClass) {
    const { length } = otherClasses.filter(isBroad);
    const more = length > 0 ? ` and ${countOf(length, 'other class', 'other classes')}` : '';
    return say('caution', `${subject} is ${everyone} overall, but ${fails} for rows with ${named(worstClass)}${more}`);
  }

  if (overall.unbounded !== 0)
    return say('caution', `${subject} is ${everyone} where it could be measured, but ${unboundedClause(summary)}`);
  if (overall.verdict === 'inconclusive') {
    return say(
      'caution',
      `${subject} is ${everyone}, but ${countOf(overall.testRows, termsFor(analysis).testRow)} cannot settle whether ${goal} is met`,
    );
  }
  const open = unsettled(summary);
  if (open) return say('caution', `${meets} overall (${everyone}), but ${open}`);
  if (judgedGroups(summary).length === 0)
    return say('pass', `with no groups audited, ${subject} (${everyone}) is in line with ${goal}`);
  return say('pass', `${meets} overall (${everyone}) and in every group audited`);
}

function whyUnaudited(analysis: Analysis, { withOutcome = 0 }: NewRowFigures): string {
  const { outcome, anOutcome, audited } = termsFor(analysis);
  const cause =
    withOutcome !== 0
      ? `every row with ${anOutcome} fails the cohort’s filter or has no answer, so`
      : `with no ${outcome}s,`;
  return `${cause} ${audited} could not be checked`;
}

/** For new rows that have no outcomes. `given` says what they got. */
export function withoutAudit({ analysis, drift }: Summary, newRows: NewRowFigures, given: string): Headline {
  const drifted = drift.some(({ rows, tests }) => rows === 'new' && tests.some((test) => test.drifted));
  const far = newRows.farOutside?.rows;
  const doubt =
    far !== undefined
      ? `${isWithheld(far) ? 'some have values' : countOf(far, 'has a value', 'have values')} far outside anything seen before`
      : drifted && 'the new rows differ from the calibration rows, so the guarantee may not hold';
  return {
    tone: doubt ? 'caution' : 'neutral',
    headline: `${given}${doubt ? `, but ${doubt}` : ''}; ${whyUnaudited(analysis, newRows)}`,
  };
}
