import type { Figures } from './figures';
import { WITHHELD } from './withheld';

export type Count<Of> = (of: Of) => number | undefined;

/** Kinds of row within a group. Each adds up over groups, and can be few even in a large one. */
export const PARTS = {
  calibrationRows: [({ calibrationRows }) => calibrationRows],
  knownOutliers: [({ knownOutliers }) => knownOutliers],
  decisionSides: [({ decisions }) => decisions?.rowsBelow, ({ decisions }) => decisions?.rowsAbove],
} satisfies Record<string, Count<Figures>[]>;

/** What a figure is made from, and would give away. */
export type Basis =
  | keyof typeof PARTS
  | 'testRows'
  | 'unbounded'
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

const count = (...restsOn: Basis[]): Declaration<number> => ({ restsOn, otherwise: WITHHELD });
const figure = (...restsOn: Basis[]): Declaration<null> => ({ restsOn, otherwise: null });
const optional = (...restsOn: Basis[]): Declaration<undefined> => ({ restsOn, otherwise: undefined });

/** Every figure of the audit. Under `minCell`, only what is declared here can leave the app. */
export const RESTS_ON: { [Key in keyof Required<Figures>]: Declaration<Figures[Key]> } = {
  verdict: { restsOn: [], otherwise: 'inconclusive' },
  testRows: count('testRows'),
  unbounded: count('unbounded'),
  covered: count('testRows'),
  coverage: figure('testRows'),
  ci: figure('testRows'),
  pValue: figure('testRows'),
  calibrationRows: count('calibrationRows'),
  moreTestRows: optional('testRows'),

  meanWidth: figure('testRows'),
  medianWidth: figure('testRows', 'singleWidths'),
  widthPercentiles: figure('testRows', 'singleWidths'),
  missedAbove: optional('testRows'),
  missedBelow: optional('testRows'),
  winkler: figure('testRows'),
  mae: figure('testRows'),
  meanPredicted: figure('testRows'),
  meanObserved: figure('testRows'),
  noModelWidth: figure('testRows'),
  noModelMae: figure('testRows'),
  decisions: optional('testRows', 'decisionSides'),

  meanSetSize: figure('testRows'),
  medianSetSize: figure('testRows'),
  setSizes: optional('testRows'),
  emptyShare: figure('testRows'),
  auc: figure('testRows', 'classRows'),
  predictedShares: figure('testRows'),
  observedShares: optional('testRows', 'classCounts'),
  noModelSetSize: figure('testRows'),

  falseAlarms: optional('testRows'),
  falseAlarmRate: figure('testRows'),
  knownOutliers: optional('knownOutliers'),
  caught: optional('knownOutliers'),
  recall: optional('knownOutliers'),
  recallCi: optional('knownOutliers'),
  // It uses the share of outliers among all of the group's rows, bounded or not.
  precision: optional('testRows', 'unbounded', 'knownOutliers'),
};
