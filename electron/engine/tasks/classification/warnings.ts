import { balancesClasses } from '#shared/analysis/needs-fit';
import type { Audit } from '#shared/results/figures';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import type { Answered } from '../../audit/answered';
import type { Batch } from '../../audit/batch';
import type { CalibrationBasis } from '../../calibration/basis';
import { leastRows } from '../../stats/rank';
import { allRows, countByKey } from '../../stats/rows';

/** Unseen classes void the guarantee once they would add this share of α to the misses. */
const NOTICEABLE = 0.1;

/** Good and Turing's estimate: a new row is of a new class as often as a calibration row is alone in its class. */
function expectedShare({ analysis, sample, classes = [], baseline }: CalibrationBasis): number {
  if (!sample.classes || analysis.model.kind === 'supplied') return 0;
  const counts = countByKey(sample.classes, allRows(sample.classes.length), classes.length);
  // The fold models of CV+ are fitted on the calibration rows themselves; any other model, on train rows.
  const isInTrainRows = (code: number): boolean => !sample.folds && baseline?.guess[code] !== 0;
  return counts.filter((count, code) => count === 1 && !isInTrainRows(code)).length / sample.classes.length;
}

/** The share of rows, expected or found, whose class no set can hold; undefined if it is too small to matter. */
function manyUnseenClasses(calibration: CalibrationBasis, { y, audited }: Batch): number | undefined {
  const { classes, analysis } = calibration;
  if (!classes) return undefined;
  const found = audited.filter((place) => y[place] === classes.length).length / Math.max(1, audited.length);
  const share = Math.max(expectedShare(calibration), found);
  return share > NOTICEABLE * analysis.alpha ? share : undefined;
}

type Check = (answered: Answered, audit: Audit) => CodedWarning | false;

const unknownClass: Check = ({ calibration: { classes }, batch }) =>
  classes !== undefined && batch.y.includes(classes.length) && { code: 'unknown-class' };

const reversed: Check = (_, { overall: { auc } }) =>
  typeof auc === 'number' && auc < 0.5 && { code: 'auc-below-half', facts: { auc } };

const emptySets: Check = ({ analysis: { method } }, { overall: { emptyShare } }) => {
  if (method.neverEmpty) return { code: 'never-empty' };
  return emptyShare ? { code: 'empty-sets', facts: { share: emptyShare, method } } : false;
};

const rareClasses: Check = ({ analysis }, { groups }) => {
  const least = leastRows(analysis.alpha, analysis.calibrationConfidence);
  const rare = groups.filter(
    ({ kind, by, calibrationRows }) => kind === 'class' && Object.keys(by).length === 1 && calibrationRows < least,
  );
  if (rare.length === 0 || balancesClasses(analysis)) return false;
  return { code: 'rare-class', facts: { labels: rare.map(({ label }) => label), least } };
};

export function classFaults({ calibration, batch }: Answered): CodedWarning[] {
  const share = manyUnseenClasses(calibration, batch);
  return share === undefined ? [] : [{ code: 'unseen-classes', facts: { share } }];
}

export function setWarnings(answered: Answered, audit: Audit): CodedWarning[] {
  return [unknownClass, reversed, rareClasses, emptySets].flatMap((check) => check(answered, audit) || []);
}
