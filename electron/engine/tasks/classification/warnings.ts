import { allRows, countByKey } from '../../stats/rows';
import type { Batch } from '../../audit/batch';
import type { Calibration } from '../../pipeline/calibrate';

/** Unseen classes void the promise once they would add this share of α to the misses. */
const NOTICEABLE = 0.1;

/** Good and Turing's estimate: a new row is of a new class as often as a calibration row is alone in its class. */
function expectedShare({ analysis, sample, classes = [], noModel }: Calibration): number {
  if (!sample.classes || analysis.model.kind === 'supplied') return 0;
  const counts = countByKey(sample.classes, allRows(sample.classes.length), classes.length);
  // The fold models of CV+ are fitted on the calibration rows themselves; any other model, on train rows.
  const isInTrainRows = (code: number): boolean => !sample.folds && noModel?.guess[code] !== 0;
  return counts.filter((count, code) => count === 1 && !isInTrainRows(code)).length / sample.classes.length;
}

/** The share of rows, expected or found, whose class no set can hold; undefined if it is too small to matter. */
export function manyUnseenClasses(calibration: Calibration, { y, audited }: Batch): number | undefined {
  const { classes, analysis } = calibration;
  if (!classes) return undefined;
  const found = audited.filter((place) => y[place] === classes.length).length / Math.max(1, audited.length);
  const share = Math.max(expectedShare(calibration), found);
  return share > NOTICEABLE * analysis.alpha ? share : undefined;
}
