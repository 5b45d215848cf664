import { formatPercent } from '../format';

/** What is unusual in one feature of a row. Numbers and dates come as they are to be written. */
export type Oddity =
  | { kind: 'number'; value: string; usual?: [low: string, high: string] }
  /** `share` is that of the reference rows with the same level. A level that they never had is undefined. */
  | { kind: 'level'; level: string | undefined; share: number }
  | { kind: 'missing'; share: number };

export const NO_FEATURES = 'No features to compare with reference rows';

function howCommon(share: number): string {
  return share === 0 ? 'not seen in reference rows' : `in ${formatPercent(share)} of reference rows`;
}

function describeOddity(oddity: Oddity): string {
  if (oddity.kind === 'missing') return `missing (${howCommon(oddity.share)})`;
  if (oddity.kind === 'level') return `${oddity.level ?? 'a new level'} (${howCommon(oddity.share)})`;
  if (!oddity.usual) return `${oddity.value} (usually missing)`;
  const [low, high] = oddity.usual;
  return `${oddity.value} (${low === high ? `usually ${low}` : `usual ${low} to ${high}`})`;
}

/** `cp_reason`, from a row's most unusual features. */
export function outlierReason(oddities: [feature: string, Oddity][]): string {
  const reasons = oddities.map(([feature, oddity]) => `${feature} ${describeOddity(oddity)}`);
  return reasons.join('; ') || 'No single feature is outside its usual range';
}
