import type { RiskCurve, RiskPlot } from '#shared/results/risk';
import type { Summary } from '#shared/results/summary';
import type { Fix } from '#shared/wording/words';

/** A place where the slider can rest. */
export interface Stop {
  /** On the file's own scale. */
  cutoff: number;
  /** The probability of the event that it stands for. Absent for a score. */
  risk?: number;
  /** The events and the non-events that it flags in each of the plot's groups. */
  flagged: [tp: number, fp: number][];
  /** It is the cut-off of the result on show. */
  inForce?: true;
}

/** Whole per cents read best, so finer cut-offs are offered only where one per cent holds more of the rows than this. */
const CROWDED = 0.03;

const total = ({ flagged: [[tp, fp]] }: Stop): number => tp + fp;
const isWholePercent = ({ risk }: Stop): boolean => Math.abs(100 * risk! - Math.round(100 * risk!)) < 1e-9;

function readable(stops: Stop[], rows: number): Stop[] {
  const whole = stops.filter(isWholePercent);
  return stops.filter((stop) => {
    if (isWholePercent(stop)) return true;
    const below = whole.findLast(({ risk }) => risk! < stop.risk!);
    const above = whole.find(({ risk }) => risk! > stop.risk!);
    return (below ? total(below) : rows) - (above ? total(above) : 0) > CROWDED * rows;
  });
}

/** The result's own cut-off with its own counts, if it has one for everyone. It seldom lies on the plot's grid. */
function stopInForce({ analysis: { model }, cutoffRules, overall, groups }: Summary, plot: RiskPlot): Stop | undefined {
  const cutoffs = cutoffRules?.[0]?.cutoffs ?? [];
  if (cutoffs.length !== 1 || cutoffs[0].value === null) return undefined;
  const cutoff = cutoffs[0].value;
  const supplied = model.kind === 'supplied' ? model : undefined;
  const share = cutoff / (supplied?.percentages ? 100 : 1);
  const levels = new Map(groups.map((group) => [group.label, group]));
  return {
    cutoff,
    risk: plot.risks && (supplied?.reversed ? 1 - share : share),
    flagged: plot.groups.map(({ label }, i) => {
      const { risk } = i === 0 ? overall : levels.get(label)!;
      return [risk!.tp!, risk!.fp!];
    }),
    inForce: true,
  };
}

/** From the cut-off that flags most to the one that flags least. */
export function stopsOf(summary: Summary, plot: RiskPlot): Stop[] {
  const [everyone] = plot.groups;
  const all = plot.cutoffs.map((cutoff, i): Stop => ({
    cutoff,
    risk: plot.risks?.[i],
    flagged: plot.groups.map(({ tp, fp }) => [tp[i], fp[i]]),
  }));
  const offered = plot.risks ? readable(all, everyone.events + everyone.nonEvents) : all;
  const own = stopInForce(summary, plot);
  if (!own) return offered;
  const sign = Math.sign(plot.cutoffs.at(-1)! - plot.cutoffs[0]);
  return [...offered.filter(({ cutoff }) => cutoff !== own.cutoff), own].sort((a, b) => sign * (a.cutoff - b.cutoff));
}

/** The cut-off in force; failing that, the last one that misses no more than α of everyone's events. */
export function firstStop(stops: Stop[], { events }: RiskCurve, alpha: number): number {
  const inForce = stops.findIndex((stop) => stop.inForce);
  if (inForce >= 0) return inForce;
  return Math.max(
    0,
    stops.findLastIndex(({ flagged: [[tp]] }) => events - tp <= alpha * events),
  );
}

export interface Effect {
  missed: number;
  /** Each share is null where it has no rows to count. */
  missRate: number | null;
  sensitivity: number | null;
  specificity: number | null;
  ppv: number | null;
  flagRate: number | null;
}

export function effectOf({ events, nonEvents }: RiskCurve, [tp, fp]: [number, number]): Effect {
  const share = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);
  return {
    missed: events - tp,
    missRate: share(events - tp, events),
    sensitivity: share(tp, events),
    specificity: share(nonEvents - fp, nonEvents),
    ppv: share(tp, tp + fp),
    flagRate: share(tp + fp, events + nonEvents),
  };
}

/** Only a supplied score can be audited as given, so for a fitted model the cut-off is set beside the calibrated one. */
export function takingCutoff({ analysis: { model, method } }: Summary, cutoff: number): Fix {
  const picked = { promise: method.promise, cutoff, pickedOnTheseRows: true };
  if (model.kind !== 'supplied')
    return { label: 'Compare this cut-off', settings: { method: { kind: 'split', ...picked } } };
  return {
    label: 'Audit this cut-off',
    settings: {
      method: { kind: 'as-given', ...picked },
      calibrationConfidence: undefined,
      recalibrate: undefined,
      repeats: undefined,
    },
  };
}
