import type { HiddenGroup } from '#shared/results/diagnostics';
import type { Audit, Figures, GroupFigures } from '#shared/results/figures';
import { type Basis, type Count, PARTS } from '#shared/results/rests-on';
import type { Summary } from '#shared/results/summary';
import { FIGURES } from '#shared/tasks/figures';
import { EVERYONE } from '#shared/wording/audit-rows';
import { hasAudit } from '#shared/wording/terms';
import { isFew, linesToHide } from '../cells-to-hide';
import { allowing, type AllowList, asIs } from './allow-list';

/** Everyone or a group, with its figures under the balance in force and pooled. */
interface Line extends Pick<GroupFigures, 'by' | 'label'> {
  kind?: GroupFigures['kind'];
  own: Figures;
  pooled: Figures;
}

/** What `minCell` hides of the audit. */
export interface HiddenFigures {
  /** The groups that lose every figure. */
  withheld: GroupFigures[];
  isWithheld(label: string): boolean;
  /** Whether a group that is listed, or everyone, loses the figures that rest on this. */
  hides(label: string, basis: Basis): boolean;
  /** Whether it loses a count that its total of rows would give away. */
  hidesPart(label: string): boolean;
}

function underBoth(counts: Count<Figures>[]): Count<Line>[] {
  return counts.flatMap((count): Count<Line>[] => [({ own }) => count(own), ({ pooled }) => count(pooled)]);
}

function withheldLines(groups: Line[], summary: Summary, minCell: number): Set<Line> {
  if (!hasAudit(summary)) {
    const newRows = new Map(summary.newRows?.groups.map(({ label, rows }) => [label, rows]));
    const rows = ({ label }: Line): number => newRows.get(label) ?? 0;
    const levels = groups.filter(({ kind }) => kind === 'level');
    return linesToHide(levels, [rows], minCell, (line) => rows(line) < minCell);
  }
  const rows = ({ own }: Line): number => own.testRows + own.unbounded;
  const byPairs = new Map(groups.map((line) => [JSON.stringify(Object.entries(line.by)), line]));
  const marginsOf = ({ by }: Line): Line[] =>
    Object.entries(by).flatMap((pair) => byPairs.get(JSON.stringify([pair])) ?? []);
  // A reader can guess that a group with no threshold has no measured rows, so it is no cover for another's.
  const measured: Count<Line> = (line) =>
    [line, ...marginsOf(line)].some(({ own }) => own.verdict === 'uncalibrated') ? undefined : line.own.testRows;
  const isInHiddenLevel = (line: Line, hidden: Set<Line>): boolean =>
    line.kind === 'class' && marginsOf(line).some((margin) => margin.kind === 'level' && hidden.has(margin));
  return linesToHide(
    groups,
    [rows, measured],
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
  const pooledGroups = new Map(pooled.groups.map((group) => [group.label, group]));
  const groups = summary.groups.map((own): Line => {
    const { by, label, kind } = own;
    return { by, label, kind, own, pooled: pooledGroups.get(label) ?? own };
  });
  const everyone: Line = { by: {}, label: EVERYONE, own: overall, pooled: pooled.overall };
  const lines = [everyone, ...groups];
  const withheld = withheldLines(groups, summary, minCell);
  const isTooSmall = isFew(overall.testRows, minCell);
  const mustHide = (line: Line): boolean => withheld.has(line) || (line === everyone && isTooSmall);

  // Unbounded rows are whole small groups, so even everyone's count can be one's size, and a zero hides nothing.
  const unbounded = linesToHide(
    lines.filter(({ own }) => own.unbounded > 0),
    [({ own }) => own.unbounded],
    minCell,
    mustHide,
  );
  // A split by shares deals out rows in proportion, so calibration rows tell how many test rows there are in all.
  const isInProportion = (line: Line): boolean =>
    !summary.applied && analysis.split.kind !== 'column' && unbounded.has(line);
  const hidesCalibration = (line: Line): boolean => mustHide(line) || isInProportion(line);

  const withFewOf = (counts: Count<Figures>[]): Iterable<Line> =>
    linesToHide(groups, underBoth(counts), minCell, mustHide);
  const rareClass = withRareClass(lines, withheld, analysis.target, minCell);
  const parts = Object.entries(PARTS).map(([part, counts]) => [part, withFewOf(counts)]);
  const hidden: Record<Basis, Iterable<Line>> = {
    ...(Object.fromEntries(parts) as Record<keyof typeof PARTS, Iterable<Line>>),
    testRows: lines.filter(mustHide),
    unbounded,
    calibrationRows: [
      ...linesToHide(groups, underBoth(PARTS.calibrationRows), minCell, hidesCalibration),
      ...[everyone].filter(isInProportion),
    ],
    riskCounts: lines,
    classRows: rareClass,
    classCounts: rareClass.length > 0 ? [...groups, ...rareClass] : [],
    singleWidths: withTellingWidths(lines, withheld),
  };
  const labelsOf = (some: Iterable<Line>): Set<string> => new Set(Array.from(some, ({ label }) => label));
  const labels = new Map(Object.entries(hidden).map(([basis, some]) => [basis, labelsOf(some)]));
  const hides = (label: string, basis: string): boolean => labels.get(basis)!.has(label);
  const withheldLabels = labelsOf(withheld);
  return {
    withheld: summary.groups.filter(({ label }) => withheldLabels.has(label)),
    isWithheld: (label) => withheldLabels.has(label),
    hides,
    hidesPart: (label) =>
      ['testRows', 'unbounded', 'calibrationRows', 'knownOutliers'].some((basis) => hides(label, basis)),
  };
}

interface Context {
  hides(basis: Basis): boolean;
  /** The adjusted p-values of the withheld groups. */
  withheldPValues?: Set<number | null>;
}

const SHOWN_FIGURES = Object.fromEntries(
  Object.entries(FIGURES).map(([key, { restsOn, otherwise }]) => [
    key,
    (value: unknown, { hides }: Context) => (restsOn.some(hides) ? otherwise : value),
  ]),
) as AllowList<Figures, Context>;

const shownFigures = allowing<Figures, Context>(SHOWN_FIGURES);

const shownGroup = allowing<GroupFigures, Context>({
  ...SHOWN_FIGURES,
  by: asIs,
  pairs: asIs,
  label: asIs,
  kind: asIs,
  guaranteed: asIs,
  // Holm's method can hand one group's adjusted p-value on to the next.
  adjustedPValue: (p, { hides, withheldPValues }) =>
    hides('testRows') || (p !== 1 && withheldPValues?.has(p)) ? null : p,
});

const shownHiddenGroup = allowing<HiddenGroup, Context>({
  ...SHOWN_FIGURES,
  rule: asIs,
  conditions: asIs,
  groups: asIs,
  adjustedPValue: asIs,
});

/** Pooling measures the rows that balancing leaves unbounded, so a pooled figure rests on those too. */
export function shownAudit({ overall, groups }: Audit, hidden: HiddenFigures, isPooled = false): Audit {
  const withheldPValues = new Set(
    groups.filter(({ label }) => hidden.isWithheld(label)).map(({ adjustedPValue }) => adjustedPValue),
  );
  const hasUnboundedClass = groups.some(({ kind, label }) => kind === 'class' && hidden.hides(label, 'unbounded'));
  const revealsUnbounded = (label: string, basis: Basis): boolean =>
    basis === 'testRows'
      ? hidden.hides(label, 'unbounded')
      : hasUnboundedClass && ['classRows', 'classCounts'].includes(basis);
  const contextOf = (label: string): Context => ({
    withheldPValues,
    hides: (basis) => hidden.hides(label, basis) || (isPooled && revealsUnbounded(label, basis)),
  });
  return {
    overall: shownFigures(overall, contextOf(EVERYONE)),
    groups: groups
      .filter(({ label }) => !hidden.isWithheld(label))
      .map((group) => shownGroup(group, contextOf(group.label))),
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
    .map((group) => shownHiddenGroup(group, { hides: (basis) => basis !== 'testRows' && basis !== 'unbounded' }));
}
