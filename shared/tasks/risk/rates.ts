import type { Analysis } from '../../analysis/schema';
import { formatCount, formatPercent } from '../../format';
import type { Figures } from '../../results/figures';
import type { GapMetric, RiskFigures } from '../../results/risk';

/** So many, of so many. */
export type Share = [count: number, of: number];
export type Counts = Record<'tp' | 'fp' | 'fn' | 'tn', number>;
export type PromisedRate = Exclude<GapMetric, 'flagRate'>;

interface Rate {
  name: string;
  hint: string;
  /** What a reader would count: the mistakes, or for the flag rate the alerts. */
  counted(counts: Counts): Share;
  /** The kind of row that the rate is about, and what befalls the counted ones. */
  row: string;
  fate: string;
  /** Over a column of those counts. */
  heading: string;
}

export const RATES: Record<GapMetric, Rate> = {
  sensitivity: {
    name: 'sensitivity',
    hint: 'Of the people who had the event, the share who were flagged.',
    counted: ({ tp, fn }) => [fn, tp + fn],
    row: 'event',
    fate: 'are missed',
    heading: 'Missed',
  },
  specificity: {
    name: 'specificity',
    hint: 'Of the people who did not have the event, the share who were not flagged.',
    counted: ({ tn, fp }) => [fp, tn + fp],
    row: 'non-event',
    fate: 'are flagged',
    heading: 'False alerts',
  },
  ppv: {
    name: 'PPV',
    hint: 'Of the people who were flagged, the share who had the event. It changes with how common the event is.',
    counted: ({ tp, fp }) => [fp, tp + fp],
    row: 'alert',
    fate: 'are false',
    heading: 'False alerts',
  },
  npv: {
    name: 'NPV',
    hint: 'Of the people who were not flagged, the share who did not have the event. It changes with how common the event is.',
    counted: ({ tn, fn }) => [fn, tn + fn],
    row: 'all-clear',
    fate: 'are wrong',
    heading: 'Wrong all-clears',
  },
  flagRate: {
    name: 'alert rate',
    hint: 'The share of all people who were flagged.',
    counted: ({ tp, fp, fn, tn }) => [tp + fp, tp + fp + fn + tn],
    row: 'row',
    fate: 'are flagged',
    heading: 'Flagged',
  },
};

/** The rate that is audited. A cut-off with no promise is measured on the events, as the first of two cut-offs is. */
export function auditedRate({ method: { promise = 'sensitivity' } }: Pick<Analysis, 'method'>): PromisedRate {
  return promise === 'both' ? 'sensitivity' : promise;
}

export function isAsGiven({ method }: Pick<Analysis, 'method'>): boolean {
  return method.kind === 'as-given';
}

export function hasCutoff(analysis: Pick<Analysis, 'method'>): boolean {
  return !isAsGiven(analysis) || analysis.method.cutoff !== undefined;
}

export function hasPromise(analysis: Pick<Analysis, 'method'>): boolean {
  return !isAsGiven(analysis) || analysis.method.promise !== undefined;
}

/** Two cut-offs part people into those ruled out, referred and ruled in. */
export function hasZones(analysis: Pick<Analysis, 'method'>): boolean {
  return !isAsGiven(analysis) && analysis.method.promise === 'both';
}

/** False for points or a grade, which must never be called a risk. */
export function isProbability({ model }: Pick<Analysis, 'model'>): boolean {
  return model.kind !== 'supplied' || !model.score;
}

/** False for a figure that does not exist or that `minCell` hides. */
export function isKnown(value: number | null | undefined): value is number {
  return typeof value === 'number' && !Number.isNaN(value);
}

function knownShare(share: Share): Share | undefined {
  return share.every(isKnown) && share[1] > 0 ? share : undefined;
}

/** What a rate counts in a group, over all of its test rows. */
export function countedIn(risk: RiskFigures | undefined, metric: GapMetric): Share | undefined {
  if (!risk) return undefined;
  const { tp, fp, fn, tn } = risk;
  return knownShare(RATES[metric].counted({ tp: tp ?? NaN, fp: fp ?? NaN, fn: fn ?? NaN, tn: tn ?? NaN }));
}

/** The mistakes on which a verdict rests. */
export function mistakesOf({ testRows, covered }: Pick<Figures, 'testRows' | 'covered'>): Share | undefined {
  return knownShare([testRows - covered, testRows]);
}

/** `31 of 100` */
export function countsText([count, of]: Share): string {
  return `${formatCount(count)} of ${formatCount(of)}`;
}

/** `31 of 100 events (31.0%)`, or with no noun `31 of 100 (31.0%)`. No share is rounded onto one of the `marks`. */
export function shareText(share: Share, noun?: string, marks: number[] = []): string {
  const named = noun ? ` ${noun}${share[1] === 1 ? '' : 's'}` : '';
  return `${countsText(share)}${named} (${formatPercent(share[0] / share[1], marks)})`;
}

/** A share as so many per 100. */
export function perHundred(share: number | null | undefined): string {
  return formatPercent(share).replace('%', '');
}
