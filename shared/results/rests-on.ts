import { formatCount, formatNumber, formatPercent } from '../format';
import type { Figures } from './figures';
import { WITHHELD } from './withheld';

export type Count<Of> = (of: Of) => number | undefined;

/** The test rows of a group. A risk score's `testRows` are only those that its promise is about. */
export function sizeOfGroup({ risk, testRows, unbounded }: Figures): number {
  return risk?.rows ?? testRows + unbounded;
}

/** Kinds of row that nearly every figure rests on, so that a group with few of one is withheld whole. */
export const OUTCOMES: Count<Figures>[] = [
  ({ risk }: Figures): number | undefined => risk?.events,
  ({ risk }: Figures): number | undefined => risk && risk.rows - risk.events,
];

/** Kinds of row within a group. Each adds up over groups, and can be few even in a large one. */
export const PARTS = {
  calibrationRows: [({ calibrationRows }) => calibrationRows, ({ ruleIn }) => ruleIn?.calibrationRows],
  knownOutliers: [({ knownOutliers }) => knownOutliers],
  decisionSides: [({ decisions }) => decisions?.rowsBelow, ({ decisions }) => decisions?.rowsAbove],
} satisfies Record<string, Count<Figures>[]>;

/** What a figure is made from, and would give away. */
export type Basis =
  | keyof typeof PARTS
  | 'testRows'
  | 'unbounded'
  /** The calibration rows behind its own threshold, which a p-value can be solved for. */
  | 'thresholdRows'
  /** The group's rows of each class. */
  | 'classRows'
  /** The same as exact counts, which add up over groups. */
  | 'classCounts'
  /** Widths of single rows. Without u, such a width is that of a whole group. */
  | 'singleWidths';

interface Declaration<Value> {
  restsOn: Basis[];
  /** What stands in its place when any of those is withheld. */
  otherwise: Value;
}

export const count = (...restsOn: Basis[]): Declaration<number> => ({ restsOn, otherwise: WITHHELD });
export const figure = (...restsOn: Basis[]): Declaration<null> => ({ restsOn, otherwise: null });
export const optional = (...restsOn: Basis[]): Declaration<undefined> => ({ restsOn, otherwise: undefined });

/** A declaration for every one of some figures. The compiler refuses a list that misses one. */
export type Declarations<Some> = {
  [Key in keyof Some & keyof Figures]-?: Declaration<Figures[Key]> & Partial<Display>;
};

export type Figure = number | null | undefined;

/** How a figure is shown to a reader. */
export interface Display {
  label: string;
  /** What it is, in a sentence. */
  hint: string;
  format(value: Figure): string;
}

const shownBy =
  (format: Display['format']) =>
  <Value>(declaration: Declaration<Value>, label: string, hint: string): Declaration<Value> & Display => ({
    ...declaration,
    label,
    hint,
    format,
  });

export const tally = shownBy(formatCount);
export const amount = shownBy(formatNumber);
export const percent = shownBy(formatPercent);

/** The figures of every audit. The rate and its rows are named by the task's terms. */
export const AUDIT_FIGURES = {
  verdict: { restsOn: [], otherwise: 'inconclusive' },
  testRows: count('testRows'),
  unbounded: tally(
    count('unbounded'),
    'Unbounded rows',
    'Test rows with no finite threshold. No other figure counts them.',
  ),
  covered: count('testRows'),
  coverage: figure('testRows'),
  ci: figure('testRows'),
  pValue: figure('testRows', 'thresholdRows'),
  calibrationRows: tally(count('calibrationRows'), 'Calibration rows', "The group's own calibration rows."),
  moreTestRows: optional('testRows'),
} satisfies Partial<Declarations<Figures>>;
