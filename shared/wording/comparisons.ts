import { formatName, formatNumber, NO_FIGURE } from '../format';
import type { Comparison, Metric } from '../results/comparisons';
import type { Range } from '../results/figures';
import type { Summary } from '../results/summary';
import { SHAPES, type VerdictLook } from './verdicts';

export const METRICS: Record<Metric, { name: string; better: 'higher' | 'lower'; test: string }> = {
  auc: { name: 'AUC', better: 'higher', test: 'DeLong’s paired test' },
  brier: { name: 'Brier score', better: 'lower', test: 'the paired t test' },
  absoluteError: { name: 'mean absolute error', better: 'lower', test: 'the paired t test' },
  squaredError: { name: 'mean squared error', better: 'lower', test: 'the paired t test' },
};

export const COMPARISON_VERDICTS: Record<Comparison['verdict'], VerdictLook> = {
  better: { word: 'Better', tone: 'pass', shape: SHAPES.circle },
  worse: { word: 'Worse', tone: 'fail', shape: SHAPES.triangle },
  inconclusive: { word: 'Inconclusive', tone: 'caution', shape: SHAPES.diamond },
};

/** `+0.42` */
export function signed(value: number | null | undefined): string {
  return `${(value ?? 0) > 0 ? '+' : ''}${formatNumber(value)}`;
}

/** `−0.12 to +0.42` */
export function signedRange(range: Range | null | undefined): string {
  return range ? `${signed(range[0])} to ${signed(range[1])}` : NO_FIGURE;
}

export const challengerName = (name: string): string => `“${formatName(name, 40)}”`;

/** The comparisons of each challenger on each metric. */
export function comparisonLists({ challengers = [], comparisons = [] }: Summary): Comparison[][] {
  return challengers
    .flatMap(({ name }) =>
      Object.keys(METRICS).map((metric) =>
        comparisons.filter((each) => each.challenger === name && each.metric === metric),
      ),
    )
    .filter((list) => list.length > 0);
}
