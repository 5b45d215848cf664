import type { Condition } from '../analysis/schema';
import type { GroupName, GroupPair } from '../results/group-key';

/** The level of the rows that have no value. A filter can name it too. */
export const MISSING_LEVEL = '(missing)';

/** The levels of a numeric column that is cut into bands: one more than there are cuts. */
export function bandLabels(cuts: number[]): string[] {
  return [`<${cuts[0]}`, ...cuts.map((cut, i) => (i + 1 < cuts.length ? `${cut} to <${cuts[i + 1]}` : `${cut}+`))];
}

/** One condition of the filter. */
export function describeCondition({ column, min, max, in: allowed }: Condition): string {
  const parts = [
    min !== undefined && `${column} ≥ ${min}`,
    max !== undefined && `${column} ≤ ${max}`,
    allowed && `${column} is ${allowed.join(' or ')}`,
  ];
  return parts.filter(Boolean).join(' and ') || `${column} has any value`;
}

/** Each setting that names a column in which a row must have a value. */
const ROLES = {
  target: 'the target',
  model: 'a supplied output',
  challengers: 'a challenger’s output',
  u: 'u',
  'split.column': 'the split',
  'split.unit': 'the unit',
  'horizon.column': 'the time to the event',
};

export type RequiringKey = keyof typeof ROLES;

/** Why a row was excluded. */
export function noValueReason(column: string, key: RequiringKey): string {
  return `No value in "${column}" (${ROLES[key]})`;
}

/** `sex=F; age=<40`, as in `cp_group`. */
export function groupLabel(pairs: GroupPair[]): string {
  return pairs.map(([column, level]) => `${column}=${level}`).join('; ');
}

export function groupName(pairs: GroupPair[]): GroupName {
  return { by: Object.fromEntries(pairs), pairs, label: groupLabel(pairs) || 'Everyone' };
}
