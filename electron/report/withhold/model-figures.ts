import type { ChallengerAudit, Comparison } from '#shared/results/comparisons';
import type { AgreementPlot } from '#shared/results/plots';
import type { Described, Profile } from '#shared/results/profile';
import type { Basis } from '#shared/results/rests-on';
import { WITHHELD } from '#shared/results/withheld';
import { isFew, linesToHide } from '../cells-to-hide';
import { allowing, asIs } from './allow-list';
import { hiddenFigures, type HiddenFigures, shownAudit } from './audit';
import type { Disclosure } from './disclosure';

/** Whether a line loses a figure that rests on all of its test rows. */
function hidesRows(label: string, { figures }: Disclosure): boolean {
  return figures.isWithheld(label) || figures.hides(label, 'testRows') || figures.hides(label, 'unbounded');
}

/** The same for one that also rests on how many of them have each outcome. */
function hidesOutcomes(label: string, disclosure: Disclosure): boolean {
  const { figures, whole } = disclosure;
  const bases: Basis[] = whole.overall.risk ? ['riskCounts'] : ['knownOutliers', 'classRows'];
  return hidesRows(label, disclosure) || bases.some((basis) => figures.hides(label, basis));
}

const comparison = allowing<Comparison, Set<number | null>>({
  ...{ challenger: asIs, by: asIs, pairs: asIs, label: asIs, metric: asIs, verdict: asIs },
  ...{ modelValue: asIs, challengerValue: asIs, difference: asIs, ci: asIs, pValue: asIs },
  // Holm's method can hand one group's adjusted p-value on to the next.
  adjustedPValue: (p, withheldPValues) => (p !== 1 && withheldPValues.has(p) ? null : p),
});

export function shownComparisons(all: Comparison[], disclosure: Disclosure): Comparison[] {
  const isHidden = ({ label }: Comparison): boolean => hidesOutcomes(label, disclosure);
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
      isWithheld: (label) => own.isWithheld(label) || figures.isWithheld(label),
      hides: (label, basis) => own.hides(label, basis) || figures.hides(label, basis),
    };
    return { name, model, ...shownAudit(audit, either) };
  });
}

/** A level's bins share out both its rows and everyone's, so a small one takes others with it. */
export function shownAgreement(plot: AgreementPlot, disclosure: Disclosure): AgreementPlot {
  const { whole, figures, minCell } = disclosure;
  // Bins of a prediction that takes one value in each group would be the groups themselves.
  if (figures.withheld.length > 0 && whole.groups.some(({ slope, rmse }) => slope === null && rmse !== null)) return [];
  const lines = plot.flatMap(({ by, label, bins }) => [
    { by, label, rows: bins.reduce((sum, { rows }) => sum + rows, 0), bin: undefined },
    // No column's name is empty, so the bin takes that key.
    ...bins.map((bin) => ({ by: { ...by, '': String(bin.bin) }, label, rows: bin.rows, bin })),
  ]);
  const parts = lines.filter(({ by }) => Object.keys(by).length > 0);
  const hidden = linesToHide(parts, [({ rows }) => rows], minCell, ({ label }) => hidesRows(label, disclosure));
  const hiddenBins = new Set(Array.from(hidden, ({ bin }) => bin));
  return plot
    .filter(({ label }) => !hidesRows(label, disclosure))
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

  const uncounted = toHide([({ rows }) => rows], ({ label }) => counts.flow.has(label) || figures.isWithheld(label));
  const undescribed = characteristics.map(({ isOutcome, kind }, i) => {
    const having = (line: Line): number => line.values[i].rows;
    const hidesOutcome = ({ label }: Line): boolean =>
      hidesOutcomes(label, disclosure) || figures.hides(label, 'classCounts');
    return toHide(
      kind === 'share' ? [having, (line) => line.rows - having(line)] : [having],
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
      .filter(({ label }) => !figures.isWithheld(label))
      .map((line) => ({
        ...{ by: line.by, pairs: line.pairs, label: line.label },
        rows: uncounted.has(line) ? WITHHELD : line.rows,
        values: line.values.map((value, i) => {
          if (undescribed[i].has(line)) return UNDESCRIBED;
          // The rows behind a mean would give the count of missing values.
          return characteristics[i].kind === 'mean' ? { ...value, rows: WITHHELD } : value;
        }),
      })),
  };
}
