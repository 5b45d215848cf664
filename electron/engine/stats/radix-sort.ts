const BITS = 11;
const MASK = (1 << BITS) - 1;

/** Puts `items` in ascending order of their `keys`, and the keys with them. Stable, and linear in their number. */
export function radixSort(items: Int32Array, keys: Uint32Array): void {
  let from: [Int32Array, Uint32Array] = [items, keys];
  let to: [Int32Array, Uint32Array] = [new Int32Array(items.length), new Uint32Array(items.length)];
  for (let shift = 0; shift < 32; shift += BITS) {
    const [fromItems, fromKeys] = from;
    const [toItems, toKeys] = to;
    const next = new Int32Array(MASK + 2);
    for (let i = 0; i < items.length; i++) next[((fromKeys[i] >>> shift) & MASK) + 1]++;
    if (next.includes(items.length)) continue;
    for (let digit = 0; digit < MASK; digit++) next[digit + 1] += next[digit];
    for (let i = 0; i < items.length; i++) {
      const place = next[(fromKeys[i] >>> shift) & MASK]++;
      toItems[place] = fromItems[i];
      toKeys[place] = fromKeys[i];
    }
    [from, to] = [to, from];
  }
  if (from[0] === items) return;
  items.set(from[0]);
  keys.set(from[1]);
}
