import { choosesPeriod } from '../analysis/period';
import { filtersOnTarget } from '../analysis/roles';
import type { Analysis } from '../analysis/schema';
import { formatExactPercent, formatList, formatName } from '../format';
import type { Warning } from '../results/summary';
import { setupOf } from '../specs/catalogue';
import { promisesGroups, lostGuarantee } from '../specs/guarantee';
import type { Setup } from '../specs/spec';

export interface Guarantee {
  /** False when the method gives none, or the settings void it. */
  holds: boolean;
  statement: string;
  assumes: string[];
  doesNotSay: string[];
}

export const SUPPLIED_CAVEAT =
  'The supplied outputs must come from a model that never saw these rows. If it was fitted on them, this audit looks better than new rows will, and no audit can detect that.';

function promise(setup: Setup<Analysis>): string {
  const { alpha, calibrationConfidence, surrogate } = setup.analysis;
  const target = formatExactPercent(1 - alpha);
  // A surrogate is calibrated on held-out rows, so the weaker bound of the method that it imitates doesn't apply.
  const weaker = !surrogate && setup.method.promise?.(setup);
  if (weaker) return `On average, ${weaker}; about ${target} is usual, but not promised.`;
  const plain = setup.task.promise(setup, target);
  return calibrationConfidence === undefined
    ? `On average, ${plain}.`
    : `With ${formatExactPercent(calibrationConfidence)} confidence for each ${setup.balance.oneThreshold ? 'group' : 'threshold'} taken alone, ${plain}.`;
}

function scope({ balance, analysis: { balanceOn, smallGroups } }: Setup<Analysis>): string {
  const columns = formatList(balanceOn.map((name) => formatName(name)));
  const exception =
    smallGroups === 'pooled' && !balance.oneThreshold && (balance.byGroup || balance.byClass)
      ? ' A group too small for its own threshold uses the pooled one, and has no guarantee; nor has any group that contains it.'
      : '';
  return `This holds ${balance.scope(columns, balanceOn.length > 1)}.${exception}`;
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

function assumptions({ task, model, analysis: { split } }: Setup<Analysis>, holds: boolean): string[] {
  return [
    holds
      ? `${task.subjects} are exchangeable with the calibration rows: drawn from the same population, and measured in the same way.`
      : 'The measured figures carry over only to rows that are like the test rows.',
    ...(task.assumes ?? []),
    !model.fitted && SUPPLIED_CAVEAT,
    split.kind === 'column' &&
      `The parts named in ${formatName(split.column)} are alike, as a random split would make them.`,
    split.unit
      ? `Rows that share a value of ${formatName(split.unit)} are one unit. The figures are for a random row of a new unit.`
      : 'Each row is a separate case, not one of several from the same person.',
  ].filter((line) => line !== false);
}

/** What a guarantee that holds leaves open. */
function limits({ task, balance, analysis }: Setup<Analysis>): string[] {
  const others = analysis.groups
    .filter(({ column }) => !(balance.byGroup && analysis.balanceOn.includes(column)))
    .map(({ column }) => formatName(column));
  const audited = others.length > 0 ? ` Groups of ${formatList(others)} are audited only.` : '';
  return [
    promisesGroups(analysis) ? `Nothing about a group that was not balanced.${audited}` : 'Nothing about any group.',
    ...(task.classes && !balance.byClass
      ? ['Nothing about any one class: a rare class can be missed far more often.']
      : []),
    analysis.calibrationConfidence === undefined
      ? 'Not that this very calibration meets the goal: the promise is an average over calibration samples.'
      : `Not that all ${balance.oneThreshold ? 'groups' : 'thresholds'} meet the goal at once: the confidence is for each one separately.`,
  ];
}

/** What these settings promise, on what conditions, and what they leave open. A run's warnings can void it. */
export function guaranteeOf(analysis: Analysis, warnings: Warning[] = []): Guarantee {
  const setup = setupOf(analysis);
  const voided = lostGuarantee(
    analysis,
    warnings.map(({ code }) => code),
  );
  return {
    holds: !voided,
    statement: voided
      ? `There is no guarantee: ${voided.reason}.`
      : (setup.task.batchPromise?.(setup) ?? `${promise(setup)} ${scope(setup)}`) + cohort(analysis),
    assumes: assumptions(setup, !voided),
    doesNotSay: [
      'Nothing about one person: every figure is a rate over many rows.',
      ...(voided ? [] : limits(setup)),
      ...setup.task.doesNotSay(setup),
    ],
  };
}
