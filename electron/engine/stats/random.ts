import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';

/** Draws uniformly from [0, 1). */
export type Random = () => number;

/** Mixes a word's bits, one to one (MurmurHash3's finaliser). */
export function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** A seed of its own for one purpose within a run. */
export function deriveSeed(seed: number, ...purpose: (string | number)[]): number {
  const text = [seed, ...purpose].join('/');
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = scramble(hash + text.charCodeAt(i));
  return hash;
}

/** The stream that belongs to a seed and a purpose. Seeds are hashed: the generator starts badly from small ones. */
export function randomStream(seed: number, ...purpose: (string | number)[]): Random {
  const generator = xoroshiro128plusFromState([0, 1, 2, 3].map((word) => deriveSeed(seed, ...purpose, word)));
  return () => (generator.next() >>> 0) / 2 ** 32;
}

/**
 * A uniform draw that depends only on the seed and the index, so that a row gets the same one in any order or thread.
 */
export function drawAt(derivedSeed: number, index: number): number {
  return (scramble(scramble(derivedSeed + index) ^ derivedSeed) >>> 0) / 2 ** 32;
}

/** A standard normal draw (Box–Muller). */
export function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** Fisher–Yates, in place. With `count`, only that many leading places are drawn. */
export function shuffle(values: Int32Array, random: Random, count: number = values.length): Int32Array {
  for (let i = 0; i < count; i++) {
    const j = i + Math.floor(random() * (values.length - i));
    const value = values[i];
    values[i] = values[j];
    values[j] = value;
  }
  return values;
}

/** At most `count` of the rows, without replacement, in ascending order if any were left out. */
export function sampleRows(rows: Int32Array, count: number, random: Random): Int32Array {
  return rows.length <= count ? rows : shuffle(rows.slice(), random, count).slice(0, count).sort();
}

/**
 * A stratified sample: one row from each of `count` equal stretches of the rows. Its cost is that of the rows returned.
 */
export function thinned(rows: Int32Array, count: number): Int32Array {
  if (rows.length <= count) return rows;
  const start = (stretch: number): number => Math.floor((stretch * rows.length) / count);
  const some = new Int32Array(count);
  for (let i = 0; i < count; i++) some[i] = rows[start(i) + Math.floor(drawAt(count, i) * (start(i + 1) - start(i)))];
  return some;
}
