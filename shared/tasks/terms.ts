import type { Figures, Verdict } from '../results/figures';
import type { LabelledFigure } from './figures';

/** A task's words. They use no other wording, so any sentence or chart may read them, from `TERMS`. */
export interface Terms {
  /** What each row is given, and the name of the step that shows it. */
  answers: string;
  step: string;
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
  figure: LabelledFigure;
  /** A size is better smaller, and is compared by its ratio. */
  isSize: boolean;
  /** False when a run has none of the rows that the figure needs. */
  measured?(overall: Figures): boolean;
  /** Smaller words under the figure. */
  aside?(figures: Figures): string | undefined;
}
