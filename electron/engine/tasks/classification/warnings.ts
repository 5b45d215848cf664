import { balancesClasses } from '#shared/analysis/needs-fit';
import { formatCount, formatGroup, formatList, formatPercent } from '#shared/format';
import type { Audit } from '#shared/results/figures';
import type { Warning } from '#shared/results/summary';
import type { Answered } from '../../audit/answered';
import type { Batch } from '../../audit/batch';
import type { CalibrationBasis } from '../../calibration/basis';
import { leastRows } from '../../stats/rank';
import { allRows, countByKey } from '../../stats/rows';

/** Unseen classes void the promise once they would add this share of α to the misses. */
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

type Check = (answered: Answered, audit: Audit) => Warning | false;

const unseenClasses = ({ calibration, batch }: Answered): Warning | false => {
  const share = manyUnseenClasses(calibration, batch);
  return (
    share !== undefined && {
      code: 'unseen-classes',
      serious: true,
      message: `About ${formatPercent(share)} of rows like these belong to a class that no train or calibration row has. No set can hold such a class, so coverage can fall short by as much. Merge the rare classes into one.`,
    }
  );
};

const unknownClass: Check = ({ calibration: { classes }, batch }) =>
  classes !== undefined &&
  batch.y.includes(classes.length) && {
    code: 'unknown-class',
    serious: true,
    message:
      'Some audited rows belong to a class that no train or calibration row has. No set can hold it, so they count as misses.',
  };

const reversed: Check = (_, { overall: { auc } }) =>
  typeof auc === 'number' &&
  auc < 0.5 && {
    code: 'auc-below-half',
    serious: true,
    message: `AUC is ${auc.toFixed(3)}: the model ranks rows worse than chance would. Check that each probability column belongs to the class it is named for.`,
  };

const emptySets: Check = ({ analysis: { method } }, { overall: { emptyShare } }) => {
  if (method.neverEmpty) {
    return {
      code: 'never-empty',
      message: 'A set that would have been empty was given the likeliest class, which can only raise coverage.',
    };
  }
  return (
    Boolean(emptyShare) && {
      code: 'empty-sets',
      message: `${formatPercent(emptyShare)} of the sets are empty, and count as misses: no class was likely enough.`,
      fixes: [{ label: 'Never leave a set empty', settings: { method: { ...method, neverEmpty: true } } }],
    }
  );
};

const rareClasses: Check = ({ analysis }, { groups }) => {
  const least = leastRows(analysis.alpha, analysis.calibrationConfidence);
  const rare = groups.filter(
    ({ kind, by, calibrationRows }) => kind === 'class' && Object.keys(by).length === 1 && calibrationRows < least,
  );
  if (rare.length === 0 || balancesClasses(analysis)) return false;
  const names = formatList(
    rare.map(({ label }) => `"${formatGroup(label, 80)}"`),
    4,
  );
  return {
    code: 'rare-class',
    message: `${names} ${rare.length === 1 ? 'has' : 'have'} fewer than ${formatCount(least)} calibration rows. So rare a class is hard to learn, may be missed far more often than the target allows, and can be guaranteed only by putting it in every set.`,
  };
};

export function classFaults(answered: Answered): Warning[] {
  return [unseenClasses(answered) || []].flat();
}

export function setWarnings(answered: Answered, audit: Audit): Warning[] {
  return [unknownClass, reversed, rareClasses, emptySets].flatMap((check) => check(answered, audit) || []);
}
