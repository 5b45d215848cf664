import { foldLabel } from '../names';
import type { Conflict } from '../specs/spec';
import type { Analysis, GroupSpec } from './schema';

function mergedTwice({ merge = {} }: GroupSpec): string | undefined {
  const seen = new Set<string>();
  return Object.values(merge)
    .flat()
    .map(String)
    .find((level) => seen.size === seen.add(foldLabel(level)).size);
}

/** What is wrong within each group's own settings. */
export function groupConflicts({ groups }: Analysis): Conflict<Analysis>[] {
  return groups.flatMap((group): Conflict<Analysis>[] => {
    const twice = mergedTwice(group);
    return [
      {
        keys: ['groups'],
        applies: () => Boolean(group.cuts && group.period),
        message: `The group "${group.column}" has both "cuts" and a "period".`,
        remedy: 'Keep "cuts" for a column of numbers, or "period" for a column of dates.',
      },
      {
        keys: ['groups'],
        applies: () => twice !== undefined,
        message: `The level "${twice}" of "${group.column}" is named twice in "merge".`,
        remedy: 'Merge each level into one new level only.',
      },
    ];
  });
}
