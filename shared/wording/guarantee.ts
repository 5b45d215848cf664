import type { Analysis } from '../analysis/schema';
import { formatExactPercent, formatList, formatName, formatValue } from '../format';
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

function whyNone(analysis: Analysis): string | undefined {
  const { method, split } = analysis;
  if (method.kind === 'as-given')
    return "the file's own intervals were audited as they are, and nothing was calibrated";
  if (split.kind === 'ordered') {
    return `the rows were split in order of ${formatName(split.column)}, and later rows need not be like earlier ones`;
  }
  if (method.kind === 'cv+' && method.foldColumn && !analysis.surrogate) {
    return `CV+ needs random, equal folds, and these come from the column ${formatName(method.foldColumn)}`;
  }
  return undefined;
}

function promise(analysis: Analysis): string {
  const { task, alpha, calibrationConfidence } = analysis;
  const target = formatExactPercent(1 - alpha);
  const halved = formatExactPercent(Math.max(0, 1 - 2 * alpha));
  const event =
    task === 'regression' ? "A new row's interval holds its true value" : "A new row's set holds its true class";
  const plain =
    task === 'outliers'
      ? `A new clean row is flagged with probability at most ${formatExactPercent(alpha)}`
      : `${event} with probability at least ${target}`;
  const kind = calibratedBy(analysis);
  if (kind === 'jackknife+')
    return `${event} with probability at least ${halved}; about ${target} is usual, but not promised.`;
  if (kind === 'cv+') {
    const rows = isBalanced(analysis) ? "the rows that calibrate that row's group or class" : 'the rows that calibrate';
    return `${event} with probability at least ${halved} − √(2/n), where n counts ${rows}; about ${target} is usual, but not promised.`;
  }
  if (calibrationConfidence !== undefined) {
    return `${plain}. Each threshold, taken alone, achieves this with ${formatExactPercent(calibrationConfidence)} confidence.`;
  }
  if (kind === 'auto' && task !== 'outliers')
    return `${plain} under split conformal or CQR, and less under CV+ or Jackknife+; the result names the method chosen.`;
  return `${plain}.`;
}

function scope({ balance, balanceOn }: Analysis): string {
  const columns = formatList(balanceOn.map((name) => formatName(name)));
  const several = balanceOn.length > 1;
  if (balance === 'classes' || (balance === 'groups-and-classes' && !columns)) return 'This holds for each true class.';
  if (balance === 'none' || !columns) return 'This is an average over everyone, and holds for no group in particular.';
  if (balance === 'groups-and-classes')
    return `This holds for each true class, within each ${several ? 'combination' : 'group'} of ${columns}.`;
  if (!several) return `This holds within each group of ${columns}.`;
  return `This holds within each group of ${columns}, ${balance === 'groups' ? 'and in each combination' : 'but not in combinations'} of them.`;
}

function statement(analysis: Analysis): string {
  if (analysis.method.control === 'fdr') {
    return `On average, at most ${formatExactPercent(analysis.alpha)} of the rows flagged in a batch are clean. This holds for the whole batch, not within a group.`;
  }
  const borrowed = analysis.smallGroups === 'pooled' && isBalanced(analysis);
  const exception = borrowed
    ? ' A group too small for its own threshold uses the pooled one, and has no guarantee.'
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
    holds && `Nothing about a group that was not balanced.${audited}`,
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

/** What these settings promise, on what conditions, and what they leave open. */
export function guaranteeOf(analysis: Analysis): Guarantee {
  const reason = whyNone(analysis);
  const holds = reason === undefined;
  return {
    holds,
    statement: holds ? statement(analysis) : `There is no guarantee: ${reason}.`,
    assumes: assumptions(analysis, holds),
    doesNotSay: limits(analysis, holds),
  };
}
