import type { RiskBin, RiskCurve, RiskPlot } from '#shared/results/risk';
import type { Summary } from '#shared/results/summary';
import { clopperPearson } from '../../engine/stats/coverage-tests';
import { isFew } from '../cells-to-hide';
import { allowing, asIs, GROUP_NAME } from './allow-list';
import { ALL_ROWS } from './audit';
import type { Disclosure } from './disclosure';
import { showsRisk } from './risk-cutoffs';

/** The events and the non-events that a cut-off flags. */
type Flagged = [tp: number, fp: number];

/** What is flagged in all by each cut-off that the summary describes, and by flagging nobody or everyone. */
function publishedCounts({ overall, pooled, alternatives = [] }: Summary, everyone: RiskCurve): Flagged[] {
  const ruledIn = overall.risk?.decisions?.['rule-in'];
  const counts: Flagged[] = [
    [0, 0],
    [everyone.events, everyone.nonEvents],
  ];
  for (const { risk } of [overall, pooled.overall]) counts.push([risk?.tp ?? 0, risk?.fp ?? 0]);
  for (const { flagged, events, missed } of alternatives) counts.push([events - missed, flagged - events + missed]);
  if (ruledIn) counts.push([ruledIn.events, ruledIn.rows - ruledIn.events]);
  return counts;
}

/**
 * The places of the cut-offs that leave neither a few events nor a few non-events between any two. A lone row between
 * two cut-offs shows as a step in the curve of each of its levels, which tells its cell, withheld or not.
 */
function spacedCutoffs(everyone: RiskCurve, { whole, minCell }: Disclosure): Set<number> {
  const taken = publishedCounts(whole, everyone);
  const places = new Set<number>();
  everyone.tp.forEach((tp, place) => {
    const fp = everyone.fp[place];
    const isNear = (other: Flagged): boolean =>
      isFew(Math.abs(tp - other[0]), minCell) || isFew(Math.abs(fp - other[1]), minCell);
    if (taken.some(isNear)) return;
    taken.push([tp, fp]);
    places.add(place);
  });
  return places;
}

function joined(first: RiskBin, second: RiskBin): RiskBin {
  const [rows, events] = [first.rows + second.rows, first.events + second.events];
  const mean = (first.rows * first.mean + second.rows * second.mean) / rows;
  return { rows, events, mean, ci: clopperPearson(events, rows) };
}

/** Joins neighbouring bins until none has few events or few non-events. */
function mergedBins(bins: RiskBin[], minCell: number): RiskBin[] {
  const isSmall = ({ rows, events }: RiskBin): boolean => isFew(events, minCell) || isFew(rows - events, minCell);
  const merged: RiskBin[] = [];
  for (const bin of bins) merged.push(merged.length > 0 && isSmall(merged.at(-1)!) ? joined(merged.pop()!, bin) : bin);
  while (merged.length > 1 && isSmall(merged.at(-1)!)) merged.push(joined(merged.pop()!, merged.pop()!));
  return merged;
}

interface Context {
  disclosure: Disclosure;
  places: Set<number>;
}

const atPlaces = (values: number[], { places }: Context): number[] => values.filter((_, place) => places.has(place));

const bin = allowing<RiskBin, undefined>({ rows: asIs, events: asIs, mean: asIs, ci: asIs });

const bins = (all: RiskBin[], { disclosure }: Context): RiskBin[] =>
  mergedBins(all, disclosure.minCell).map((each) => bin(each, undefined));

const curve = allowing<RiskCurve, Context>({
  ...GROUP_NAME,
  events: asIs,
  nonEvents: asIs,
  tp: atPlaces,
  fp: atPlaces,
  bins,
  recalibratedBins: bins,
});

const plot = allowing<RiskPlot, Context>({
  cutoffs: atPlaces,
  risks: atPlaces,
  groups: (curves, context) =>
    curves.filter((each) => showsRisk(each, context.disclosure)).map((each) => curve(each, context)),
});

export function shownRiskPlot(whole: RiskPlot, disclosure: Disclosure): RiskPlot | undefined {
  if (!showsRisk(ALL_ROWS, disclosure)) return undefined;
  return plot(whole, { disclosure, places: spacedCutoffs(whole.groups[0], disclosure) });
}
