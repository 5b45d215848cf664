import type { HiddenGroup } from '#shared/results/diagnostics';
import type { Audit, Figures, GroupFigures } from '#shared/results/figures';
import { type Basis, type Count, OUTCOMES, PARTS, sizeOfGroup } from '#shared/results/rests-on';
import type { Summary } from '#shared/results/summary';
import { FIGURES } from '#shared/tasks/figures';
import { groupKey, type GroupName } from '#shared/results/group-key';
import { hasAudit } from '#shared/wording/terms';
import { isFew, linesToHide } from '../cells-to-hide';
import { allowing, type AllowList, asIs, GROUP_NAME } from './allow-list';

/** Everyone or a group, by whatever names it. */
export type Group = Pick<GroupName, 'pairs'>;

export const ALL_ROWS: Group = { pairs: [] };

/** Everyone or a group, with its figures under the balance in force and pooled. */
interface Line extends Pick<GroupName, 'by' | 'pairs'> {
  kind?: GroupFigures['kind'];
  own: Figures;
  pooled: Figures;
}

/** What `minCell` hides of the audit. */
export interface HiddenFigures {
  /** The groups that lose every figure. */
  withheld: GroupFigures[];
  isWithheld(group: Group): boolean;
  /** Whether the audit has a line for it. A combination of only some of the columns has none. */
  isListed(group: Group): boolean;
  /** Whether a threshold of its own may be shown. */
  showsThreshold(group: Group): boolean;
  /** Whether a group that is listed, or everyone, loses the figures that rest on this. */
  hides(group: Group, basis: Basis): boolean;
  /** Whether it loses a count that its total of rows would give away. */
  hidesPart(group: Group): boolean;
}

/** The audits of a line: that of its promise, and of the second if there are two. */
const PROMISES: ((line: Line) => Figures | undefined)[] = [({ own }) => own, ({ own }) => own.ruleIn];

function underBoth(counts: Count<Figures>[]): Count<Line>[] {
  return counts.flatMap((count): Count<Line>[] => [({ own }) => count(own), ({ pooled }) => count(pooled)]);
}

function withheldLines(groups: Line[], summary: Summary, minCell: number): Set<Line> {
  if (!hasAudit(summary)) {
    const newRows = new Map(summary.newRows?.groups.map((level) => [groupKey(level), level.rows]));
    const rows = (line: Line): number => newRows.get(groupKey(line)) ?? 0;
    const levels = groups.filter(({ kind }) => kind === 'level');
    return linesToHide(levels, [rows], minCell, (line) => rows(line) < minCell);
  }
  const rows = ({ own }: Line): number => sizeOfGroup(own);
  const byKey = new Map(groups.map((line) => [groupKey(line), line]));
  const marginsOf = ({ pairs }: Line): Line[] => pairs.flatMap((pair) => byKey.get(groupKey({ pairs: [pair] })) ?? []);
  // A reader can guess that a group with no threshold has no measured rows, so it is no cover for another's.
  const measured = PROMISES.map(
    (auditOf): Count<Line> =>
      (line) =>
        [line, ...marginsOf(line)].some((each) => auditOf(each)?.verdict === 'uncalibrated')
          ? undefined
          : auditOf(line)?.testRows,
  );
  const outcomes = OUTCOMES.map(
    (count): Count<Line> =>
      ({ own }) =>
        count(own),
  );
  const isInHiddenLevel = (line: Line, hidden: Set<Line>): boolean =>
    line.kind === 'class' && marginsOf(line).some((margin) => margin.kind === 'level' && hidden.has(margin));
  return linesToHide(
    groups,
    [rows, ...measured, ...outcomes],
    minCell,
    (line, hidden) => rows(line) < minCell || isInHiddenLevel(line, hidden),
  );
}

/** The lines whose rows of some class are few, or are those of a withheld line. */
function withRareClass(lines: Line[], withheld: Set<Line>, target: string | undefined, minCell: number): Line[] {
  const rare = [...withheld]
    .filter(({ kind }) => kind === 'class')
    .map(({ by }) => Object.entries(by).filter(([column]) => column !== target));
  const hasFew = ({ observedShares, testRows }: Figures): boolean =>
    observedShares?.some((share) => isFew(Math.round(share * testRows), minCell)) ?? false;
  return lines.filter(
    ({ by, own, pooled }) =>
      hasFew(own) || hasFew(pooled) || rare.some((within) => within.every(([column, level]) => by[column] === level)),
  );
}

/** The lines with a percentile of width that is a withheld group's own width, and no other group's. */
function withTellingWidths(lines: Line[], withheld: Set<Line>): Line[] {
  const rounded = (width: number | null | undefined): string | undefined => width?.toPrecision(6);
  const telling = new Set([...withheld].map(({ own }) => rounded(own.meanWidth)));
  for (const line of lines) if (!withheld.has(line)) telling.delete(rounded(line.own.meanWidth));
  return lines.filter(({ own }) => own.widthPercentiles?.some((width) => telling.has(rounded(width))));
}

export function hiddenFigures(summary: Summary, minCell: number): HiddenFigures {
  const { overall, pooled, analysis } = summary;
  const pooledGroups = new Map(pooled.groups.map((group) => [groupKey(group), group]));
  const groups = summary.groups.map((own): Line => {
    const { by, pairs, kind } = own;
    return { by, pairs, kind, own, pooled: pooledGroups.get(groupKey(own)) ?? own };
  });
  const everyone: Line = { by: {}, pairs: [], own: overall, pooled: pooled.overall };
  const lines = [everyone, ...groups];
  const withheld = withheldLines(groups, summary, minCell);
  const sizes = [...PROMISES.map((auditOf) => auditOf(everyone)?.testRows), ...OUTCOMES.map((count) => count(overall))];
  const isTooSmall = sizes.some((rows) => isFew(rows, minCell));
  const mustHide = (line: Line): boolean => withheld.has(line) || (line === everyone && isTooSmall);

  // Unbounded rows are whole small groups, so even everyone's count can be one's size, and a zero hides nothing.
  const unboundedCounts = PROMISES.map(
    (auditOf): Count<Line> =>
      (line) =>
        auditOf(line)?.unbounded || undefined,
  );
  const unbounded = linesToHide(
    lines.filter((line) => unboundedCounts.some((count) => count(line))),
    unboundedCounts,
    minCell,
    mustHide,
  );
  // A split by shares deals out rows in proportion, so calibration rows tell how many test rows there are in all.
  const isInProportion = (line: Line): boolean =>
    !summary.applied && analysis.split.kind !== 'column' && unbounded.has(line);
  const hidesCalibration = (line: Line): boolean => mustHide(line) || isInProportion(line);

  const withFewOf = (counts: Count<Figures>[]): Iterable<Line> =>
    linesToHide(groups, underBoth(counts), minCell, mustHide);
  const uncounted = linesToHide(groups, underBoth(PARTS.calibrationRows), minCell, hidesCalibration);
  const hasFewCalibrating = PARTS.calibrationRows.some((count) => isFew(count(overall), minCell));
  const rareClass = withRareClass(lines, withheld, analysis.target, minCell);
  const parts = Object.entries(PARTS).map(([part, counts]) => [part, withFewOf(counts)]);
  const hidden: Record<Basis, Iterable<Line>> = {
    ...(Object.fromEntries(parts) as Record<keyof typeof PARTS, Iterable<Line>>),
    testRows: lines.filter(mustHide),
    unbounded,
    calibrationRows: isInProportion(everyone) || hasFewCalibrating ? [everyone, ...uncounted] : uncounted,
    thresholdRows: analysis.balance === 'none' ? [] : uncounted,
    classRows: rareClass,
    classCounts: rareClass.length > 0 ? [...groups, ...rareClass] : [],
    singleWidths: withTellingWidths(lines, withheld),
  };
  const keysOf = (some: Iterable<Line>): Set<string> => new Set(Array.from(some, groupKey));
  const keys = new Map(Object.entries(hidden).map(([basis, some]) => [basis, keysOf(some)]));
  const hides = (group: Group, basis: string): boolean => keys.get(basis)!.has(groupKey(group));
  const [listedKeys, withheldKeys] = [lines, withheld].map(keysOf);
  const isListed = (group: Group): boolean => listedKeys.has(groupKey(group));
  const isWithheld = (group: Group): boolean => withheldKeys.has(groupKey(group));
  return {
    withheld: summary.groups.filter(isWithheld),
    isWithheld,
    isListed,
    showsThreshold: (group) => withheld.size === 0 || (isListed(group) && !isWithheld(group)),
    hides,
    hidesPart: (group) =>
      ['testRows', 'unbounded', 'calibrationRows', 'knownOutliers'].some((basis) => hides(group, basis)),
  };
}

interface Context {
  hides(basis: Basis): boolean;
  /** The adjusted p-values of the groups whose p-values are hidden. */
  hiddenPValues?: Set<number | null>;
}

/** Holm's method can hand one test's adjusted p-value on to the next, so one that equals a hidden one is hidden too. */
export function shownAdjusted(p: number | null, hidden?: Set<number | null>): number | null {
  return p !== 1 && hidden?.has(p) ? null : p;
}

const DECLARED = Object.fromEntries(
  Object.entries(FIGURES).map(([key, { restsOn, otherwise }]) => [
    key,
    (value: unknown, { hides }: Context) => (restsOn.some(hides) ? otherwise : value),
  ]),
) as AllowList<Figures, Context>;

const IN_FAMILY = {
  guaranteed: asIs,
  adjustedPValue: (p: number | null, { hides, hiddenPValues }: Context): number | null =>
    FIGURES.pValue.restsOn.some(hides) ? null : shownAdjusted(p, hiddenPValues),
};

const SHOWN_FIGURES: AllowList<Figures, Context> = {
  ...DECLARED,
  ruleIn: allowing<NonNullable<Figures['ruleIn']>, Context>({ ...DECLARED, ...IN_FAMILY }),
};

const shownFigures = allowing<Figures, Context>(SHOWN_FIGURES);

const shownGroup = allowing<GroupFigures, Context>({ ...SHOWN_FIGURES, ...GROUP_NAME, ...IN_FAMILY, kind: asIs });

const shownHiddenGroup = allowing<HiddenGroup, Context>({
  ...SHOWN_FIGURES,
  rule: asIs,
  conditions: asIs,
  groups: asIs,
  adjustedPValue: asIs,
});

/** Pooling measures the rows that balancing leaves unbounded, so a pooled figure rests on those too. */
export function shownAudit({ overall, groups }: Audit, hidden: HiddenFigures, isPooled = false): Audit {
  const hasUnboundedClass = groups.some((group) => group.kind === 'class' && hidden.hides(group, 'unbounded'));
  const revealsUnbounded = (group: Group, basis: Basis): boolean =>
    basis === 'testRows'
      ? hidden.hides(group, 'unbounded')
      : hasUnboundedClass && ['classRows', 'classCounts'].includes(basis);
  // A pooled threshold is no group's own.
  const hides = (group: Group, basis: Basis): boolean =>
    isPooled
      ? basis !== 'thresholdRows' && (hidden.hides(group, basis) || revealsUnbounded(group, basis))
      : hidden.hides(group, basis);
  const hiddenPValues = new Set(
    groups
      .filter((group) => FIGURES.pValue.restsOn.some((basis) => hides(group, basis)))
      .flatMap(({ adjustedPValue, ruleIn }) => [adjustedPValue, ruleIn?.adjustedPValue ?? null]),
  );
  const contextOf = (group: Group): Context => ({ hiddenPValues, hides: (basis) => hides(group, basis) });
  return {
    overall: shownFigures(overall, contextOf(ALL_ROWS)),
    groups: groups.filter((group) => !hidden.isWithheld(group)).map((group) => shownGroup(group, contextOf(group))),
  };
}

/** A weak group that nobody named cuts across the named ones, so only what rests on its own test rows is shown. */
export function shownHiddenGroups(found: HiddenGroup[], { withheld }: HiddenFigures, minCell: number): HiddenGroup[] {
  const columnsOf = (groups: GroupFigures[]): Set<string> => new Set(groups.flatMap(({ by }) => Object.keys(by)));
  const [ofLevels, ofAny] = [withheld.filter(({ kind }) => kind === 'level'), withheld].map(columnsOf);
  return found
    .filter(
      ({ testRows, conditions }) =>
        testRows >= minCell &&
        !conditions.some(({ column }) => ofLevels.has(column)) &&
        !conditions.every(({ column }) => ofAny.has(column)),
    )
    .map((group) =>
      shownHiddenGroup(group, { hides: (basis) => !['testRows', 'unbounded', 'thresholdRows'].includes(basis) }),
    );
}
