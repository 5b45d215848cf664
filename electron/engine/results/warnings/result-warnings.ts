import { balancesClasses } from '#shared/analysis/needs-fit';
import { countOf, formatCount, formatGroup, formatList, formatName, formatNumber, formatPercent } from '#shared/format';
import type { Warning } from '#shared/results/summary';
import { hasLowRecall } from '#shared/wording/headline';
import { noModelSizeOf, sizeOf, TERMS } from '#shared/wording/terms';
import { hasUnequalFolds } from '../../methods/cross-conformal/folds';
import { leastRows } from '../../stats/rank';
import { lowestTie } from '../../tasks/regression/rounding';
import { gather } from '../../stats/rows';
import type { Evaluation } from '../../methods/evaluate';
import type { Findings } from '../findings';
import { manyUnseenClasses } from '../../tasks/classification/warnings';

type Figures = Omit<Findings, 'warnings'>;
type Check = (summary: Figures, evaluation: Evaluation) => Warning | false | undefined;

const isApplied = ({ batch }: Evaluation): boolean => batch.source === 'new';

const noTestRows: Check = ({ rows }, evaluation) =>
  !isApplied(evaluation) &&
  rows.test === 0 && {
    code: 'no-test-rows',
    serious: true,
    message: 'The split leaves no test rows, so nothing was audited.',
  };

const noBetter: Check = ({ analysis, overall }) => {
  const [size, without] = [sizeOf(overall), noModelSizeOf(overall)];
  const { answers, size: word } = TERMS[analysis.task];
  if (size === null || !without || size < without) return false;
  const message = `The model does no better than none: its ${answers} have a mean ${word} of ${formatNumber(size)}, and one guess for everyone needs ${formatNumber(without)}.`;
  return { code: 'no-better-than-no-model', message };
};

const reversed: Check = ({ overall: { auc } }) =>
  typeof auc === 'number' &&
  auc < 0.5 && {
    code: 'auc-below-half',
    serious: true,
    message: `AUC is ${auc.toFixed(3)}: the model ranks rows worse than chance would. Check that each probability column belongs to the class it is named for.`,
  };

/** u must cost this much before it is called wasteful. */
const WASTEFUL = 1.05;

const wastefulU: Check = ({ analysis, overall, sizeWithoutU }) => {
  const size = sizeOf(overall);
  if (!sizeWithoutU || size === null || size <= WASTEFUL * sizeWithoutU) return false;
  return {
    code: 'wasteful-u',
    message: `With this u the mean ${TERMS[analysis.task].size} is ${formatNumber(size)}; with none it is ${formatNumber(sizeWithoutU)}. Keep it only if it evens out coverage.`,
    fixes: [{ label: 'Use no u', settings: { u: { kind: 'none' } } }],
  };
};

/** The share of calibration rows, beyond those that the rank asks for, which tie with their threshold. */
function tiedShare({ calibration: { sample }, balancing }: Evaluation): number {
  let tied = 0;
  for (const { members, rank, threshold } of balancing.strata) {
    if (rank === undefined || threshold === Infinity) continue;
    // Looser than a tie between outcomes, since a residual has lost the digits that its two terms share.
    const limit = threshold + 1e-9 * Math.abs(threshold);
    tied += gather(sample.scores, members).reduce((count, score) => count + Number(lowestTie(score) <= limit), -rank);
  }
  return tied / Math.max(1, sample.scores.length);
}

const ties: Check = ({ analysis: { alpha }, overall: { coverage } }, evaluation) =>
  coverage !== null &&
  coverage > 1 - 0.8 * alpha &&
  tiedShare(evaluation) > 0.2 * alpha && {
    code: 'ties',
    message: `Many calibration scores tie with the threshold, as rounded data does, and ties count as covered. That lifts coverage to ${formatPercent(coverage)}, above the target.`,
  };

const emptySets: Check = ({ overall: { emptyShare }, analysis: { method } }) => {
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

const rareClasses: Check = ({ analysis, groups }) => {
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

const unknownClass: Check = ({ classes }, { batch }) =>
  classes !== undefined &&
  batch.y.includes(classes.length) && {
    code: 'unknown-class',
    serious: true,
    message:
      'Some audited rows belong to a class that no train or calibration row has. No set can hold it, so they count as misses.',
  };

const unseenClasses: Check = (_, { calibration, batch }) => {
  const share = manyUnseenClasses(calibration, batch);
  return (
    share !== undefined && {
      code: 'unseen-classes',
      serious: true,
      message: `About ${formatPercent(share)} of rows like these belong to a class that no train or calibration row has. No set can hold such a class, so coverage can fall short by as much. Merge the rare classes into one.`,
    }
  );
};

const unequalFolds: Check = ({ analysis }, { calibration, balancing }) =>
  hasUnequalFolds(calibration.sample, balancing, analysis) && {
    code: 'unequal-folds',
    message:
      'The folds of this calibration are not equal within each balanced group and class, which CV+ needs for its guarantee. Run its analysis again, and save a new calibration.',
  };

const lowRecall: Check = ({ overall }) =>
  hasLowRecall(overall) && {
    code: 'low-recall',
    serious: true,
    message: `The detector caught ${formatCount(overall.caught)} of ${countOf(overall.knownOutliers ?? 0, 'known outlier')} (${formatPercent(overall.recall)}). A false-alarm rate on target does not make it useful.`,
  };

/** Benjamini–Hochberg flags r of m rows only if their p-values reach α·r/m, and none is below 1/(n + 1). */
export function discoveryWarning(
  { calibration, balancing, evidence: { answers } }: Evaluation,
  rows: string,
): Warning | false {
  const { alpha, method } = calibration.analysis;
  if (answers.task !== 'outliers' || method.control !== 'fdr' || answers.flagged.includes(1)) return false;
  const n = Math.max(...balancing.strata.map(({ members }) => members.length));
  const together = Math.ceil(answers.flagged.length / (alpha * (n + 1)));
  return (
    together > 1 && {
      code: 'fdr-too-few-rows',
      serious: true,
      message: `None of the ${rows} was flagged, which may be for want of calibration rows: with this many, nothing can be flagged unless at least ${formatCount(together)} rows stand out together. Flagging a lone outlier takes ${formatCount(Math.ceil(answers.flagged.length / alpha) - 1)} calibration rows.`,
    }
  );
}

const drift =
  (rows: 'test' | 'new'): Check =>
  ({ drift: all, analysis }) => {
    const drifted = all.find((each) => each.rows === rows)?.tests.filter((test) => test.drifted) ?? [];
    // After a random split, any difference between calibration and test rows is chance.
    if (drifted.length === 0 || (rows === 'test' && analysis.split.kind === 'random')) return false;
    const names = formatList(
      drifted.toSorted((a, b) => b.effect - a.effect).map(({ name }) => `"${formatName(name, 30)}"`),
      5,
    );
    return {
      code: 'drift',
      serious: drifted.some(({ effect }) => effect >= 0.1),
      message: `The ${rows} rows differ from the calibration rows in ${names}. The guarantee assumes that they are alike.`,
    };
  };

const discoveries: Check = (_, evaluation) => !isApplied(evaluation) && discoveryWarning(evaluation, 'test rows');

const CHECKS = [
  noTestRows,
  lowRecall,
  unseenClasses,
  unknownClass,
  unequalFolds,
  discoveries,
  reversed,
  drift('new'),
  drift('test'),
  noBetter,
  rareClasses,
  wastefulU,
  ties,
  emptySets,
];

/** What the figures call for. */
export function resultWarnings(summary: Figures, evaluation: Evaluation): Warning[] {
  return CHECKS.flatMap((check) => check(summary, evaluation) || []);
}
