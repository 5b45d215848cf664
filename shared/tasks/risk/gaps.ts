import { formatGroup, formatList } from '../../format';
import type { GroupFigures } from '../../results/figures';
import type { Gap } from '../../results/risk';
import type { Summary } from '../../results/summary';
import { ranked } from '../../shortlist';
import { groupInProse } from '../../wording/terms';
import { SHAPES, type VerdictLook } from '../../wording/verdicts';
import { auditedRate, countedIn, RATES, shareText } from './rates';

export const GAP_LOOKS: Record<Gap['verdict'], VerdictLook> = {
  differs: { word: 'Differs', tone: 'fail', shape: SHAPES.cross },
  inconclusive: { word: 'Inconclusive', tone: 'caution', shape: SHAPES.diamond },
  similar: { word: 'Similar', tone: 'pass', shape: SHAPES.circle },
};

function largestFirst(gaps: Gap[]): Gap[] {
  return ranked(gaps, ({ difference }) => Math.abs(difference));
}

/** The gaps that chance doesn't explain, the largest first. Those in the audited rate lead. */
export function shownGaps({ analysis, gaps = [] }: Summary): Gap[] {
  const audited = (gap: Gap): number => Number(gap.metric === auditedRate(analysis));
  return largestFirst(gaps.filter(({ verdict }) => verdict === 'differs')).sort((a, b) => audited(b) - audited(a));
}

/** At most `most` gaps. Those that chance doesn't explain come first, as a huge gap can rest on one row. */
export function mainGaps(gaps: Gap[], most: number): Gap[] {
  return ranked(largestFirst(gaps), ({ verdict }) => Number(verdict === 'differs')).slice(0, most);
}

/** `sex=M and age <40` */
export function referencesOf(gaps: Gap[]): string {
  const names = new Set(gaps.map(({ pairs: [[column]], reference }) => formatGroup(`${column}=${reference}`, 60)));
  return formatList([...names], names.size);
}

/** The level of a gap, and its reference. */
export function sidesOf(
  { pairs: [[column, level]], reference }: Gap,
  { groups }: Summary,
): (GroupFigures | undefined)[] {
  return [level, reference].map((wanted) =>
    groups.find(({ kind, pairs: [pair] }) => kind === 'level' && pair[0] === column && pair[1] === wanted),
  );
}

/** The rows behind a gap's rate, on the side that has fewer. */
export function fewerRows(gap: Gap, summary: Summary): number {
  return Math.min(...sidesOf(gap, summary).map((side) => countedIn(side?.risk, gap.metric)?.[1] ?? NaN));
}

/** `31 of 100 events (31.0%) are missed for sex=F, against 18 of 100 (18.0%) for sex=M`. The worse side comes first. */
export function gapText(gap: Gap, summary: Summary, isRepeat: boolean = false): string | undefined {
  const sides = sidesOf(gap, summary).flatMap((group) => {
    const share = countedIn(group?.risk, gap.metric);
    return group && share ? [{ name: groupInProse(group, summary), share }] : [];
  });
  if (sides.length < 2) return undefined;
  const [more, fewer] = ranked(sides, ({ share }) => share[0] / share[1]);
  const { row, fate } = RATES[gap.metric];
  const first = isRepeat ? shareText(more.share) : `${shareText(more.share, row)} ${fate}`;
  return `${first} for ${more.name}, against ${shareText(fewer.share)} for ${fewer.name}`;
}

/** The largest gap in the audited rate that chance doesn't explain. */
export function leadingGap(summary: Summary): Gap | undefined {
  return shownGaps(summary).find(({ metric }) => metric === auditedRate(summary.analysis));
}

/** A group that fares worse still than the leading gap's must not go unsaid, though it has too few rows to tell. */
export function unprovenGapText(summary: Summary): string | undefined {
  const lead = leadingGap(summary);
  const [gap] = largestFirst(
    (summary.gaps ?? []).filter(({ metric, difference }) => metric === lead?.metric && difference < 0),
  );
  const text =
    gap?.verdict === 'inconclusive' && Math.abs(gap.difference) > Math.abs(lead!.difference) && gapText(gap, summary);
  return text ? `A larger gap could be chance: ${text}.` : undefined;
}
