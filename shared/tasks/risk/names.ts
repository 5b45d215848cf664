import type { Analysis } from '../../analysis/schema';
import { formatExactPercent, formatList, formatName, formatValue } from '../../format';
import type { CutoffRule } from '../../results/risk';
import { isAsGiven, isProbability } from './rates';

type Sign = CutoffRule['flaggedWhen'];

const SIGNS: Record<Sign, string> = { '>=': '≥', '>': '>', '<=': '≤', '<': '<' };
export const OPPOSITE: Record<Sign, Sign> = { '>=': '<', '>': '<=', '<=': '>', '<': '>=' };

/** What the target holds for an event, such as `= dead` or `≥ 3`. Nothing if it is a plain yes. */
function eventValue({ event }: Analysis): string | undefined {
  if (event === undefined) return undefined;
  if (typeof event === 'object' && !Array.isArray(event)) {
    const { min, max } = event;
    if (min !== undefined && max !== undefined) return `from ${formatValue(min)} to ${formatValue(max)}`;
    return min === undefined ? `≤ ${formatValue(max)}` : `≥ ${formatValue(min)}`;
  }
  const values = [event].flat().map((value) => formatName(String(value), 24));
  if (values.length > 1) return `is one of ${formatList(values, 3)}`;
  if (/^(1|true|yes)$/i.test(values[0])) return undefined;
  return /^[<>]/.test(values[0]) ? values[0] : `= ${values[0]}`;
}

/** `“died”`, or `“stage ≥ 3”` */
export function eventName(analysis: Analysis): string {
  return `“${[formatName(analysis.target ?? '', 30), eventValue(analysis)].filter(Boolean).join(' ')}”`;
}

/** `“died” within 60 (days)` */
export function eventInTime(analysis: Analysis): string {
  const { horizon } = analysis;
  const within = horizon ? ` within ${formatValue(horizon.within)} (${formatName(horizon.column, 30)})` : '';
  return eventName(analysis) + within;
}

/** `people with “died” within 60 (days)` */
export function peopleWithEvent(analysis: Analysis, count: number): string {
  return `${count === 1 ? 'person' : 'people'} with ${eventInTime(analysis)}`;
}

export function isReversed({ model }: Analysis): boolean {
  return model.kind === 'supplied' && Boolean(model.reversed);
}

/** The model's output is the risk itself, and not a score or the chance of no event. */
function isRisk(analysis: Analysis): boolean {
  return isProbability(analysis) && !isReversed(analysis);
}

export function outputName(analysis: Analysis): string {
  const { model } = analysis;
  return model.kind !== 'supplied' || isRisk(analysis) ? 'risk' : formatName(model.score ?? model.prediction ?? '', 30);
}

/** A value of the model's output. A risk reads in per cent, and anything else as the file writes it. */
export function outputText(value: number, analysis: Analysis): string {
  const { model } = analysis;
  if (model.kind === 'supplied' && model.percentages && !model.score) return `${formatValue(value)}%`;
  return isRisk(analysis) ? formatExactPercent(value) : formatValue(value);
}

/** Four digits, rounded to the cautious side: someone who acts on the printed cut-off makes no more of the promised mistakes. */
export function roundedCutoff(value: number, flaggedWhen: Sign): number {
  const digits = Math.max(0, 3 - Math.floor(Math.log10(Math.abs(value) || 1)));
  const scaled = Number((value * 10 ** digits).toPrecision(15));
  return (flaggedWhen === '>=' || flaggedWhen === '<' ? Math.floor(scaled) : Math.ceil(scaled)) / 10 ** digits;
}

/** `risk ≥ 20%`, or `grade > 3`. */
export function conditionText(sign: Sign, value: number, analysis: Analysis): string {
  return `${outputName(analysis)} ${SIGNS[sign]} ${outputText(value, analysis)}`;
}

/** The user's own cut-off, which may stand beside a calibrated one. */
export function givenText(analysis: Analysis): string | undefined {
  const { cutoff } = analysis.method;
  return cutoff === undefined ? undefined : conditionText(isReversed(analysis) ? '<=' : '>=', cutoff, analysis);
}

/** Whom a rule flags, or with `sign` whom it doesn't. Undefined unless it has one cut-off for everyone. */
export function ruleText(rule: CutoffRule | undefined, analysis: Analysis, sign?: Sign): string | undefined {
  if (isAsGiven(analysis)) return givenText(analysis);
  const value = rule?.cutoffs.length === 1 && rule.cutoffs[0].pairs.length === 0 ? rule.cutoffs[0].value : null;
  if (!rule || value === null || Number.isNaN(value)) return undefined;
  return conditionText(sign ?? rule.flaggedWhen, roundedCutoff(value, rule.flaggedWhen), analysis);
}
