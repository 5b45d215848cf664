import type { KeyPair } from '../analysis/join';
import { formatList, formatName } from '../format';

/** `"id" and "visit"`, or `"id" = "patient"` where the two files differ. */
export function describeKeys(pairs: KeyPair[]): string {
  const quoted = (name: string): string => `"${formatName(name, 40)}"`;
  return formatList(
    pairs.map(([left, right]) => (left === right ? quoted(left) : `${quoted(left)} = ${quoted(right)}`)),
  );
}
