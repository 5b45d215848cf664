/** A column, and one of its levels. A class is a level of the target. */
export type GroupPair = [column: string, level: string];

/** Says which group a line of results is about. Everyone has no pairs. */
export interface GroupName {
  /** Column → level. */
  by: Record<string, string>;
  /** The same in order. Code should read these: `by` loses a column named `__proto__` on its way to the page. */
  pairs: GroupPair[];
  /** `sex=F; age=<40`. It is for showing, and is never taken apart. */
  label: string;
}

/** Tells groups apart, as their labels can't: a level may be named `A; sex=F`. */
export function groupKey({ pairs }: Pick<GroupName, 'pairs'>): string {
  return JSON.stringify(pairs.map((pair) => JSON.stringify(pair)).sort());
}
