import { normal, type Random } from '#electron/engine/stats/random';

/** A row of a sample: its cells as they are written. None holds a comma or a quote. */
export type SampleRow = Record<string, string>;

/** A normal draw, drawn again until it is plausible. */
export function bounded(random: Random, mean: number, spread: number, least: number, most: number): number {
  const value = mean + spread * normal(random);
  return value >= least && value <= most ? value : bounded(random, mean, spread, least, most);
}

export function logNormal(random: Random, median: number, spread: number): number {
  return median * Math.exp(spread * normal(random));
}

/** A key, with a chance in proportion to its weight. */
export function pick<Key extends string>(random: Random, weights: Record<Key, number>): Key {
  const entries = Object.entries(weights) as [Key, number][];
  let left = random() * entries.reduce((sum, [, weight]) => sum + weight, 0);
  return (entries.find(([, weight]) => (left -= weight) < 0) ?? entries[0])[0];
}

export function sometimesMissing(random: Random, share: number, cell: string): string {
  return random() < share ? '' : cell;
}

/** The id marks the row as synthetic wherever it is copied. */
export function syntheticId(index: number): string {
  return `SYN${String(index + 1).padStart(5, '0')}`;
}
