import type { Analysis, TaskName } from '../analysis/schema';
import { formatExactPercent, formatPercent, formatPercentRange } from '../format';
import type { Figures, Range } from '../results/figures';
import type { GroupName } from '../results/group-key';
import type { Summary } from '../results/summary';
import { groupShortener, type Shortener } from '../short-names';
import { SET_TERMS } from '../tasks/classification/terms';
import { FIGURES } from '../tasks/figures';
import { OUTLIER_TERMS } from '../tasks/outliers/terms';
import { INTERVAL_TERMS } from '../tasks/regression/terms';
import { RISK_TERMS } from '../tasks/risk/terms';
import type { CostFigure, Terms } from '../tasks/terms';

export const TERMS: Record<TaskName, Terms> = {
  regression: INTERVAL_TERMS,
  classification: SET_TERMS,
  outliers: OUTLIER_TERMS,
  risk: RISK_TERMS,
};

/** A task, with the method whose options may choose its words. */
export type Worded = Pick<Analysis, 'task'> & Partial<Pick<Analysis, 'method'>>;

const USUAL = { auditStep: 'Coverage', threshold: 'threshold', hasGoal: true, hasRate: true };

export function termsFor({ task, method }: Worded): Terms & typeof USUAL {
  return { ...USUAL, ...TERMS[task], ...(method && TERMS[task].under?.({ method })) };
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The audited rate as a reader thinks of it: coverage, or for outliers its complement, the false-alarm rate. */
export interface RateScale {
  goal: number;
  /** The goal, eased by the tolerance. */
  edge: number;
  goalText: string;
  value(figures: Pick<Figures, 'coverage'>): number | null;
  range(figures: Pick<Figures, 'ci'>): Range | null;
  text(figures: Pick<Figures, 'coverage'>): string;
  rangeText(figures: Pick<Figures, 'ci'>): string;
}

export function rateScale({ task, alpha, tolerance }: Pick<Analysis, 'task' | 'alpha' | 'tolerance'>): RateScale {
  const { flipped } = TERMS[task];
  const turn = (coverage: number): number => (flipped ? 1 - coverage : coverage);
  const value: RateScale['value'] = ({ coverage }) => (coverage === null ? null : turn(coverage));
  const range: RateScale['range'] = ({ ci }) => (ci && flipped ? [1 - ci[1], 1 - ci[0]] : ci);
  const goal = turn(1 - alpha);
  const edge = turn(Math.max(0, 1 - alpha - tolerance));
  return {
    goal,
    edge,
    goalText: formatExactPercent(goal),
    value,
    range,
    text: (figures) => formatPercent(value(figures)),
    // Verdicts turn on which side of the edge an end falls, so no end is rounded onto it.
    rangeText: (figures) => formatPercentRange(range(figures), [edge]),
  };
}

export function costFigure({ task }: Worded): CostFigure {
  const { figure } = TERMS[task].cost;
  return typeof figure === 'string'
    ? { ...FIGURES[figure], name: figure, value: (figures) => figures[figure] }
    : figure;
}

/** The task's cost, written out. */
export function costText(analysis: Analysis, figures: Figures): string {
  const { format, value } = costFigure(analysis);
  return format(value(figures));
}

export function hasCost({ analysis, overall }: Summary): boolean {
  return termsFor(analysis).cost.measured?.(overall) ?? true;
}

/** Mean width or mean set size. */
export function sizeOf(figures: Figures | undefined): number | null {
  return figures?.meanWidth ?? figures?.meanSetSize ?? null;
}

export function noModelSizeOf(figures: Figures): number | null {
  return figures.noModelWidth ?? figures.noModelSetSize ?? null;
}

/** Whether the result in force differs from the pooled one. */
export function isBalanced({ balance, method }: Analysis): boolean {
  return balance !== 'none' && method.kind !== 'as-given';
}

/** False for a saved calibration applied to rows whose outcomes are not known yet. */
export function hasAudit({ overall }: Summary): boolean {
  return [overall.testRows, overall.unbounded, overall.knownOutliers ?? 0, overall.risk?.rows ?? 0].some(
    (rows) => rows !== 0,
  );
}

/** Cuts the names of a run's groups to a width, so that no two of them read the same. */
export function groupNamer({ groups, withheld = [] }: Summary, width: number): Shortener {
  return groupShortener([...groups, ...withheld], width);
}

/** A group's name within a sentence: a combination is quoted, or its semicolons would break the sentence up. */
export function groupInProse({ pairs, label }: GroupName, summary: Summary): string {
  const name = groupNamer(summary, 80)(label);
  return pairs.length > 1 ? `“${name}”` : name;
}
