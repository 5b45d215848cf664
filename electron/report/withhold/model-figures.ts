import type { ChallengerAudit, Comparison } from '#shared/results/comparisons';
import { groupKey } from '#shared/results/group-key';
import type { AgreementPlot } from '#shared/results/plots';
import type { Described, Profile } from '#shared/results/profile';
import type { Basis } from '#shared/results/rests-on';
import { WITHHELD } from '#shared/results/withheld';
import { isFew, linesToHide } from '../cells-to-hide';
import { allowing, asIs } from './allow-list';
import { type Group, hiddenFigures, type HiddenFigures, shownAdjusted, shownAudit } from './audit';
import type { Disclosure } from './disclosure';

/** Whether a line loses a figure that rests on all of its test rows. */
function hidesRows(group: Group, { figures }: Disclosure): boolean {
  return figures.isWithheld(group) || figures.hides(group, 'testRows') || figures.hides(group, 'unbounded');
}

/** The same for one that also rests on how many of them have each outcome. */
function hidesOutcomes(group: Group, disclosure: Disclosure): boolean {
  const { figures } = disclosure;
  const bases: Basis[] = ['knownOutliers', 'classRows'];
  return hidesRows(group, disclosure) || bases.some((basis) => figures.hides(group, basis));
}

const comparison = allowing<Comparison, Set<number | null>>({
  ...{ challenger: asIs, by: asIs, pairs: asIs, label: asIs, metric: asIs, verdict: asIs },
  ...{ modelValue: asIs, challengerValue: asIs, difference: asIs, ci: asIs, pValue: asIs },
  adjustedPValue: shownAdjusted,
});

export function shownComparisons(all: Comparison[], disclosure: Disclosure): Comparison[] {
  const isHidden = (group: Group): boolean => hidesOutcomes(group, disclosure);
  const withheldPValues = new Set(all.filter(isHidden).map(({ adjustedPValue }) => adjustedPValue));
  return all.filter((each) => !isHidden(each)).map((each) => comparison(each, withheldPValues));
}

/** A challenger loses what the model does, and whatever its own counts call for. */
export function shownChallengers(all: ChallengerAudit[], { whole, figures, minCell }: Disclosure): ChallengerAudit[] {
  return all.map(({ name, model, overall, groups }) => {
    const audit = { overall, groups };
    const own = hiddenFigures({ ...whole, ...audit, pooled: audit }, minCell);
    const either: HiddenFigures = {
      ...own,
      isWithheld: (group) => own.isWithheld(group) || figures.isWithheld(group),
      hides: (group, basis) => own.hides(group, basis) || figures.hides(group, basis),
    };
    return { name, model, ...shownAudit(audit, either) };
  });
}

/** A level's bins share out both its rows and everyone's, so a small one takes others with it. */
export function shownAgreement(plot: AgreementPlot, disclosure: Disclosure): AgreementPlot {
  const { whole, figures, minCell } = disclosure;
  // Bins of a prediction that takes one value in each group would be the groups themselves.
  if (figures.withheld.length > 0 && whole.groups.some(({ slope, rmse }) => slope === null && rmse !== null)) return [];
  const lines = plot.flatMap(({ by, pairs, bins }) => [
    { by, pairs, rows: bins.reduce((sum, { rows }) => sum + rows, 0), bin: undefined },
    // No column's name is empty, so the bin takes that key.
    ...bins.map((bin) => ({ by: { ...by, '': String(bin.bin) }, pairs, rows: bin.rows, bin })),
  ]);
  const parts = lines.filter(({ by }) => Object.keys(by).length > 0);
  const hidden = linesToHide(parts, [({ rows }) => rows], minCell, (group) => hidesRows(group, disclosure));
  const hiddenBins = new Set(Array.from(hidden, ({ bin }) => bin));
  return plot
    .filter((group) => !hidesRows(group, disclosure))
    .map(({ by, pairs, label, bins }) => ({ by, pairs, label, bins: bins.filter((bin) => !hiddenBins.has(bin)) }));
}

const UNDESCRIBED: Described = { rows: WITHHELD, value: null };

export function shownProfile({ characteristics, otherFeatures, groups }: Profile, disclosure: Disclosure): Profile {
  const { figures, counts, minCell } = disclosure;
  type Line = Profile['groups'][number];
  const [everyone, ...levels] = groups;

  function toHide(parts: ((line: Line) => number)[], mustHide: (line: Line) => boolean): Set<Line> {
    const hidden = linesToHide(levels, parts, minCell, mustHide);
    return mustHide(everyone) || parts.some((part) => isFew(part(everyone), minCell)) ? hidden.add(everyone) : hidden;
  }

  // A level's count here gives away no exclusions: where those are few, the flow hides the count before them.
  const uncounted = toHide(
    [({ rows }) => rows],
    (line) =>
      figures.isWithheld(line) || figures.hidesPart(line) || (line === everyone && counts.flow.has(groupKey(line))),
  );
  const undescribed = characteristics.map(({ isOutcome, kind }, i) => {
    const having = (line: Line): number => line.values[i].rows;
    const hidesOutcome = (group: Group): boolean =>
      hidesOutcomes(group, disclosure) || figures.hides(group, 'classCounts');
    return toHide(
      kind === 'share'
        ? [having, (line) => line.rows - having(line), (line) => line.values[i].otherRows ?? 0]
        : [having],
      (line) => uncounted.has(line) || (isOutcome && hidesOutcome(line)),
    );
  });
  return {
    characteristics: characteristics.map((each, i) =>
      // The name of a level can be a person's, if few rows have it.
      each.level !== undefined && isFew(everyone.values[i].rows, minCell) ? { ...each, level: '(withheld)' } : each,
    ),
    otherFeatures,
    groups: groups
      .filter((group) => !figures.isWithheld(group))
      .map((line) => ({
        ...{ by: line.by, pairs: line.pairs, label: line.label },
        rows: uncounted.has(line) ? WITHHELD : line.rows,
        values: line.values.map((value, i) => {
          if (undescribed[i].has(line)) return UNDESCRIBED;
          // The rows behind a mean, or those of the other levels, would give the count of missing values.
          return characteristics[i].kind === 'mean' ? { ...value, rows: WITHHELD } : { ...value, otherRows: undefined };
        }),
      })),
  };
}
