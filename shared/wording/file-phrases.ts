import { formatList } from '../format';

export function describeBytes(bytes: number): string {
  const [size, unit] = bytes >= 1e9 ? [1e9, 'GB'] : bytes >= 1e6 ? [1e6, 'MB'] : [1e3, 'kB'];
  return `${Number((bytes / size).toPrecision(3))} ${unit}`;
}

/** `"a", "b", "c", "d", "e" and 2 more`. */
export function listed(names: string[]): string {
  const quoted = names.map((name) => `"${name}"`);
  return formatList(quoted, 5);
}
