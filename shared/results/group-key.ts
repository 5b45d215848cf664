import type { GroupName } from './figures';

/** Tells groups apart, as their labels can't: a level may be named `A; sex=F`. */
export function groupKey({ pairs }: Pick<GroupName, 'pairs'>): string {
  return JSON.stringify(pairs.map((pair) => JSON.stringify(pair)).sort());
}
