import { countOf, formatCount } from './format';

/** The highest `key` first. An item that has none is left out. */
export function ranked<Item>(items: readonly Item[], key: (item: Item) => number | null | undefined): Item[] {
  return items
    .map((item) => ({ item, key: key(item) ?? NaN }))
    .filter(({ key }) => !Number.isNaN(key))
    .sort((a, b) => b.key - a.key)
    .map(({ item }) => item);
}

/** The first of each ranking, then the second of each, and so on. */
export function inTurn<Item>(...rankings: Item[][]): Item[] {
  const longest = Math.max(...rankings.map(({ length }) => length));
  return Array.from({ length: longest }, (_, rank) => rankings.flatMap((each) => each.slice(rank, rank + 1))).flat();
}

/** At most `most` of the items, in their own order. Places go first to the `wanted`, in that order. */
export function shortlist<Item>(items: Item[], most: number, wanted: Item[]): Item[] {
  if (items.length <= most) return items;
  const kept = new Set([...new Set([...wanted, ...items])].slice(0, most));
  return items.filter((item) => kept.has(item));
}

export function leftOut<Item>(shown: Item[], all: Item[]): Item[] {
  const kept = new Set(shown);
  return all.filter((item) => !kept.has(item));
}

/** `27 of 40 groups are shown` */
export function shownOf(shown: number, all: number, noun: string): string {
  return `${formatCount(shown)} of ${countOf(all, noun)} ${shown === 1 ? 'is' : 'are'} shown`;
}
