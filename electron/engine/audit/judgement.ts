import type { Answers } from '../conformal/answers';
import { slotOf, slotThresholds, type Balancing } from '../calibration/balancing';
import { setSize } from '../tasks/classification/sets';

/** Answers held against outcomes, row by row. */
export interface Judgement {
  /** For outliers: not flagged. */
  covered: Uint8Array;
  /** The row's threshold is infinite; with balanced classes, that of its true class, or of any if it has none. */
  unbounded: Uint8Array;
  anyUnbounded: boolean;
}

/** Each row's width, or set size. Empty for outliers. */
export function sizesOf(answers: Answers): Float64Array {
  if (answers.task === 'outliers') return new Float64Array(0);
  const sizes = new Float64Array(answers.u.length);
  if (answers.task === 'regression') {
    for (let i = 0; i < sizes.length; i++) sizes[i] = Math.max(0, answers.upper[i] - answers.lower[i]);
  } else {
    for (let i = 0; i < sizes.length; i++) sizes[i] = setSize(answers, i);
  }
  return sizes;
}

/** `y` is NaN where there is no outcome, and a class that the model does not know has a code past the last. */
export function judge(answers: Answers, y: Float64Array, cells: Int32Array, balancing: Balancing): Judgement {
  const covered = new Uint8Array(y.length);
  const unbounded = new Uint8Array(y.length);
  const thresholds = slotThresholds(balancing);
  if (answers.task === 'regression') {
    const { lower, upper } = answers;
    for (let i = 0; i < y.length; i++) {
      covered[i] = Number(lower[i] <= y[i] && y[i] <= upper[i]);
      unbounded[i] = Number(upper[i] - lower[i] === Infinity);
    }
  } else if (answers.task === 'classification') {
    const { members, classCount } = answers;
    const { slots } = balancing;
    for (let i = 0; i < y.length; i++) {
      const known = y[i] < classCount;
      covered[i] = known ? members[i * classCount + y[i]] : 0;
      unbounded[i] = Number(
        known
          ? thresholds[slotOf(balancing, cells[i], y[i])] === Infinity
          : Number.isNaN(y[i]) && thresholds.subarray(cells[i] * slots, (cells[i] + 1) * slots).includes(Infinity),
      );
    }
  } else {
    for (let i = 0; i < y.length; i++) {
      covered[i] = 1 - answers.flagged[i];
      unbounded[i] = Number(thresholds[cells[i]] === Infinity);
    }
  }
  return {
    covered,
    unbounded,
    anyUnbounded: unbounded.includes(1),
  };
}
