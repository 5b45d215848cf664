import type { Analysis } from '../analysis/schema';
import type { Figures, Verdict } from '../results/figures';
import type { Display, Figure } from '../results/rests-on';
import type { LabelledFigure } from './figures';

/** A task's words. They use no other wording, so any sentence or chart may read them, from `termsFor`. */
export interface Terms {
  /** What each row is given, and the name of the step that shows it. */
  answers: string;
  step: string;
  /** The step that shows the audit, and the report's section on the answers, where they are not the usual ones. */
  auditStep?: string;
  section?: string;
  /** The words that depend on the method's options. */
  under?(analysis: Pick<Analysis, 'method'>): Partial<Terms>;
  /** False when the rate is only measured, and held to nothing; and when there is not even a rate. */
  hasGoal?: boolean;
  hasRate?: boolean;
  /** Kinds of row of which a few are enough for `minCell` to withhold a group. */
  scarceRows?: string;
  /** The verdicts' test makes no allowance for chance in the calibration rows. */
  isBinomial?: boolean;
  /** The task's own word for a threshold. */
  threshold?: string;
  /** What the audit checks; the rate that measures it; that rate as a sentence's subject; and its definition. */
  audited: string;
  rate: string;
  theRate: string;
  rateHint: string;
  /** The rate on a chart's axis, and over the narrow column beside it. */
  rateAxis: string;
  rateHeading: string;
  /** The rate is 1 − coverage, so that higher is worse. */
  flipped: boolean;
  worst: 'lowest' | 'highest';
  /** The label of the group with the worst rate. */
  weakest: string;
  /** What the rate is held against, the verb for missing that, and the rows that count against it. */
  goal: string;
  fails: string;
  misses: string;
  /** Where they differ from those of `VERDICTS`. */
  verdicts?: Partial<Record<Verdict, string>>;
  /** What an infinite threshold does. */
  unbounded: string;
  /** What meeting the goal costs, in a word and as a figure. */
  size: string;
  cost: Cost;
  testRow: string;
  /** What the target column holds, bare and with its article. */
  outcome: string;
  anOutcome: string;
  model: string;
  /** The model's output, in a sentence and as the heading of one row's value. */
  output: string;
  outputHeading: string;
}

export interface Cost {
  figure: LabelledFigure | CostFigure;
  /** A size is better smaller, and is compared by its ratio. */
  isSize: boolean;
  /** False when a run has none of the rows that the figure needs. */
  measured?(overall: Figures): boolean;
  /** Smaller words under the figure. */
  aside?(figures: Figures): string | undefined;
}

/** A cost that is not among the audit's own figures. `name` is for its column in groups.csv. */
export interface CostFigure extends Display {
  name: string;
  value(figures: Figures): Figure;
}
