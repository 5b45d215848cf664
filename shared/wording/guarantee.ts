import { choosesPeriod } from '../analysis/period';
import { filtersOnTarget } from '../analysis/roles';
import type { Analysis } from '../analysis/schema';
import { formatExactPercent, formatList, formatName, formatValue } from '../format';
import type { Warning } from '../results/summary';
import { balancesClasses, isBalanced } from './terms';

export interface Guarantee {
  /** False when the method gives none, or the settings void it. */
  holds: boolean;
  statement: string;
  assumes: string[];
  doesNotSay: string[];
}

export const SUPPLIED_CAVEAT =
  'The supplied outputs must come from a model that never saw these rows. If it was fitted on them, this audit looks better than new rows will, and no audit can detect that.';

/** A surrogate is calibrated on held-out rows, so its teacher's weaker bound and folds don't matter. */
function calibratedBy({ method, surrogate }: Analysis): Analysis['method']['kind'] {
  return surrogate ? 'split' : method.kind;
}

/** The warnings that take the guarantee away, and how each does. */
const VOIDED_BY = new Map([
  ['outside-bounds', 'some outcomes lie outside the bounds, where no interval reaches'],
  ['unseen-classes', 'many rows belong to classes that were never seen, and no set can hold those'],
  ['unequal-folds', 'CV+ needs folds that are equal within each balanced group and class, and these are not'],
]);

function whyNone(analysis: Analysis, warnings: Warning[]): string | undefined {
  const { method, split } = analysis;
  if (method.kind === 'as-given')
    return "the file's own intervals were audited as they are, and nothing was calibrated";
  if (split.kind === 'ordered') {
    return `the rows were split in order of ${formatName(split.column)}, and later rows need not be like earlier ones`;
  }
  if (method.kind === 'cv+' && method.foldColumn && !analysis.surrogate) {
    return `CV+ needs random, equal folds, and these come from the column ${formatName(method.foldColumn)}`;
  }
  return warnings.map(({ code }) => VOIDED_BY.get(code)).find(Boolean);
}

function promise(analysis: Analysis): string {
  const { task, alpha, calibrationConfidence } = analysis;
  const target = formatExactPercent(1 - alpha);
  const halved = formatExactPercent(Math.max(0, 1 - 2 * alpha));
  const covered =
    task === 'regression'
      ? 'of new rows get an interval that holds their true value'
      : 'of new rows get a set that holds their true class, less any whose class was never seen before';
  const plain =
    task === 'outliers'
      ? `at most ${formatExactPercent(alpha)} of new clean rows are flagged`
      : `at least ${target} ${covered}`;
  const usual = `about ${target} is usual, but not promised`;
  const kind = calibratedBy(analysis);
  if (kind === 'jackknife+') return `On average, at least ${halved} ${covered}; ${usual}.`;
  if (kind === 'cv+') {
    const rows = isBalanced(analysis) ? 'the rows that calibrate their own group or class' : 'the rows that calibrate';
    return `On average, a share of at least ${formatValue(Math.max(0, 1 - 2 * alpha))} − √(2/n) ${covered}, where n counts ${rows}; ${usual}.`;
  }
  if (calibrationConfidence !== undefined) {
    return `With ${formatExactPercent(calibrationConfidence)} confidence for each threshold taken alone, ${plain}.`;
  }
  const undecided =
    kind === 'auto' && task !== 'outliers' ? ', unless CV+ or Jackknife+ is chosen, which promise less' : '';
  return `On average, ${plain}${undecided}.`;
}

function scope({ balance, balanceOn }: Analysis): string {
  const columns = formatList(balanceOn.map((name) => formatName(name)));
  const several = balanceOn.length > 1;
  if (balance === 'classes' || (balance === 'groups-and-classes' && !columns))
    return 'This holds for each class that was seen.';
  if (balance === 'none' || !columns) return 'This holds for everyone together, and for no group in particular.';
  if (balance === 'groups-and-classes')
    return `This holds for each class that was seen, within each ${several ? 'combination' : 'group'} of ${columns}.`;
  if (!several) return `This holds within each group of ${columns}.`;
  return `This holds within each group of ${columns}, ${balance === 'groups' ? 'and in each combination' : 'but not in combinations'} of them.`;
}

function cohort(analysis: Analysis): string {
  if (filtersOnTarget(analysis)) return ' It is only for rows whose outcome turns out to meet the filter.';
  const periods = analysis.filter.filter(choosesPeriod).length;
  const later =
    periods > 0 ? ' Rows from after the filter’s period have it only while they are like those within it.' : '';
  return analysis.filter.length > periods
    ? ` It is only for rows that meet the filter${later ? ' in other respects' : ''}.${later}`
    : later;
}

function statement(analysis: Analysis): string {
  if (analysis.method.control === 'fdr') {
    return `On average, at most ${formatExactPercent(analysis.alpha)} of the rows flagged in a batch are clean, where a batch with no flags counts as 0: in one that has any, the share can be higher. This holds for the whole batch, not within a group.`;
  }
  const borrowed = analysis.smallGroups === 'pooled' && isBalanced(analysis);
  const exception = borrowed
    ? ' A group too small for its own threshold uses the pooled one, and has no guarantee; nor has any group that contains it.'
    : '';
  return `${promise(analysis)} ${scope(analysis)}${exception}`;
}

function assumptions({ task, model, split }: Analysis, holds: boolean): string[] {
  const rows = task === 'outliers' ? 'New clean rows' : 'New rows';
  return [
    holds
      ? `${rows} are exchangeable with the calibration rows: drawn from the same population, and measured in the same way.`
      : 'The measured figures carry over only to rows that are like the test rows.',
    task === 'outliers' &&
      'The rows taken as clean really are. Outliers among them raise the threshold and hide others.',
    model.kind === 'supplied' && SUPPLIED_CAVEAT,
    split.kind === 'column' &&
      `The parts named in ${formatName(split.column)} are alike, as a random split would make them.`,
    split.unit
      ? `Rows that share a value of ${formatName(split.unit)} are one unit. The figures are for a random row of a new unit.`
      : 'Each row is a separate case, not one of several from the same person.',
  ].filter((line) => line !== false);
}

function limits(analysis: Analysis, holds: boolean): string[] {
  const { task, groups, balanceOn, balance, decisionThreshold, calibrationConfidence } = analysis;
  const balancedColumns = isBalanced(analysis) && balance !== 'classes' ? balanceOn : [];
  const others = groups
    .filter(({ column }) => !balancedColumns.includes(column))
    .map(({ column }) => formatName(column));
  const audited = others.length > 0 ? ` Groups of ${formatList(others)} are audited only.` : '';
  return [
    'Nothing about one person: every figure is a rate over many rows.',
    holds &&
      (analysis.method.control === 'fdr'
        ? 'Nothing about any group.'
        : `Nothing about a group that was not balanced.${audited}`),
    holds &&
      task === 'classification' &&
      !balancesClasses(analysis) &&
      'Nothing about any one class: a rare class can be missed far more often.',
    holds &&
      (calibrationConfidence === undefined
        ? 'Not that this very calibration meets the goal: the promise is an average over calibration samples.'
        : 'Not that all thresholds meet the goal at once: the confidence is for each one separately.'),
    task === 'outliers'
      ? 'Nothing about how many outliers are caught. A p-value is not the probability that a row is normal.'
      : 'Not that the model is good: a worthless one reaches the same coverage by being vague.',
    decisionThreshold !== undefined &&
      `Nothing about coverage on either side of ${formatValue(decisionThreshold)}, the decision threshold.`,
  ].filter((line) => line !== false);
}

/** What these settings promise, on what conditions, and what they leave open. A run's warnings can void it. */
export function guaranteeOf(analysis: Analysis, warnings: Warning[] = []): Guarantee {
  const reason = whyNone(analysis, warnings);
  const holds = reason === undefined;
  return {
    holds,
    statement: holds ? statement(analysis) + cohort(analysis) : `There is no guarantee: ${reason}.`,
    assumes: assumptions(analysis, holds),
    doesNotSay: limits(analysis, holds),
  };
}
