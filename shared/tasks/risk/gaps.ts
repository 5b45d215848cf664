import type { GroupFigures } from '../../results/figures';
import type { Gap } from '../../results/risk';
import type { Summary } from '../../results/summary';
import { inTurn, ranked, shortlist } from '../../shortlist';
import { groupInProse } from '../../wording/terms';
import { SHAPES, type VerdictLook } from '../../wording/verdicts';
import { auditedRate, countedIn, RATES, shareText } from './rates';

export const GAP_LOOKS: Record<Gap['verdict'], VerdictLook> = {
  differs: { word: 'Differs', tone: 'fail', shape: SHAPES.cross },
  inconclusive: { word: 'Inconclusive', tone: 'caution', shape: SHAPES.diamond },
  similar: { word: 'Similar', tone: 'pass', shape: SHAPES.circle },
};

export function largestFirst(gaps: Gap[]): Gap[] {
  return ranked(gaps, ({ difference }) => Math.abs(difference));
}

/** The gaps that chance doesn't explain, the largest first. Those in the audited rate lead. */
export function shownGaps({ analysis, gaps = [] }: Summary): Gap[] {
  const audited = (gap: Gap): number => Number(gap.metric === auditedRate(analysis));
  return largestFirst(gaps.filter(({ verdict }) => verdict === 'differs')).sort((a, b) => audited(b) - audited(a));
}

/** At most `most` gaps in their own order: the largest that chance doesn't explain, then the other large ones. */
export function mainGaps(gaps: Gap[], most: number): Gap[] {
  const differing = largestFirst(gaps.filter(({ verdict }) => verdict === 'differs'));
  return shortlist(gaps, most, [...differing.slice(0, Math.ceil(most / 2)), ...inTurn(differing, largestFirst(gaps))]);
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
