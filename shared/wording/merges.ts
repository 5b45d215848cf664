import type { Analysis, GroupSpec } from '../analysis/schema';
import { formatGroup, formatList, formatName, formatValue } from '../format';
import { foldLabel } from '../names';
import { groupLabel } from './cohort';
import type { Fix } from './words';

/** Levels of a group column that would have enough calibration rows as one, among `all` its levels. */
export interface MergeOffer {
  column: string;
  levels: string[];
  all: string[];
}

const LONGEST_NAME = 40;
/** Names that are longer than this together don't fit a button. */
const LONGEST_LIST = 60;

/** `A + B` if that is short, or else `Other`; never the name of a level that is left out of the merge. */
export function mergedLevelName(levels: string[], all: string[]): string {
  const taken = new Set(all.filter((level) => !levels.includes(level)).map(foldLabel));
  const joined = levels.join(' + ');
  let name = joined.length <= LONGEST_NAME ? joined : 'Other';
  while (taken.has(foldLabel(name))) name = `${name} (merged)`;
  return name;
}

/** A level that is gone can't be the one that others are compared with. */
export function withoutReference({ reference, ...group }: GroupSpec, gone: string[]): GroupSpec {
  const stays = reference !== undefined && !gone.some((level) => foldLabel(level) === foldLabel(String(reference)));
  return stays ? { ...group, reference } : group;
}

/** The group with some of its levels made one. A level that is itself merged brings its parts. */
export function withMerged(group: GroupSpec, levels: string[], name: string): GroupSpec {
  const earlier = new Map(Object.entries(group.merge ?? {}));
  const parts = [...new Set([name, ...levels])].flatMap(
    (level) => earlier.get(level) ?? (levels.includes(level) ? level : []),
  );
  for (const level of levels) earlier.delete(level);
  return { ...withoutReference(group, levels), merge: Object.fromEntries(earlier.set(name, parts)) };
}

export function mergeFixes({ groups }: Analysis, offers: MergeOffer[] = [], belowTarget: string[] = []): Fix[] {
  return offers.map(({ column, levels, all }) => {
    const hides = levels.some((level) => belowTarget.includes(groupLabel([[column, level]])));
    const names = formatList(levels.map((level) => formatName(level, Infinity)));
    const which = levels.length > 3 || names.length > LONGEST_LIST ? `${levels.length} small levels` : names;
    const merged = (group: GroupSpec): GroupSpec => withMerged(group, levels, mergedLevelName(levels, all));
    return {
      label: `Merge ${which} of ${formatName(column, 30)}${hides ? ' (may hide a shortfall)' : ''}`,
      settings: { groups: groups.map((group) => (group.column === column ? merged(group) : group)) },
    };
  });
}

/** A merged level is promised the target as a whole, so a part of it can go on missing it unseen. */
export function mergeCaution(belowTarget: string[] = []): string {
  const names = belowTarget.map((label) => `"${formatGroup(label, 60)}"`);
  return names.length > 0
    ? ` Merging would hide that ${formatList(names, 3)} missed the target when tested, and not protect ${names.length > 1 ? 'them' : 'it'}.`
    : '';
}

/** How a group column's levels are made: `cut at 40 and 65`, `by month`, `B and C merged into Other`. */
export function levelRules({ cuts, period, merge = {} }: GroupSpec): string[] {
  const quoted = (level: unknown): string => `"${formatName(String(level), 40)}"`;
  return [
    ...(cuts ? [`cut at ${formatList(cuts.map(formatValue))}`] : []),
    ...(period ? [`by ${period === 'week' ? 'ISO week' : period}`] : []),
    ...Object.entries(merge).map(
      ([name, levels]) => `${formatList(levels.map(quoted), 30)} merged into ${quoted(name)}`,
    ),
  ];
}
