import type { Features, Inputs } from '../../data/inputs';
import { randomStream, sampleRows } from '../../stats/random';
import { sharedFloats } from '../../stats/shared-arrays';
import type { Rows } from '../../stats/rows';

/** The chance that a feature of a made-up row comes from its second parent: low, to stay near real rows. */
const SWAP_SHARE = 0.125;

/** All that the teacher reads of a row: a column that u names matters to it as much as a feature. */
export function readFeatures({ features, uColumns }: Inputs): Features {
  return {
    columns: [...features.columns, ...uColumns],
    levelCounts: [...features.levelCounts, ...uColumns.map(() => 0)],
  };
}

/**
 * A table of `count` rows to put to the teacher: the train rows, then crosses of two of them (as in Buciluă, Caruana
 * and Niculescu-Mizil 2006). The teacher answers for any row, so a small file need not mean few examples.
 */
export function practiceRows(inputs: Inputs, rows: Rows, count: number, seed: number): Inputs {
  const random = randomStream(seed, 'practice-rows');
  const real = sampleRows(rows, count, random);
  const anyRow = (): number => real[Math.floor(random() * real.length)];
  const first = Int32Array.from({ length: count }, (_, i) => real[i % real.length]);
  const second = first.map((row, i) => (i < real.length ? row : anyRow()));
  const columns = readFeatures(inputs).columns.map((column) => {
    const crossed = sharedFloats(count);
    for (let i = 0; i < count; i++) crossed[i] = column[random() < SWAP_SHARE ? second[i] : first[i]];
    return crossed;
  });
  const { levelCounts } = inputs.features;
  return {
    features: { columns: columns.slice(0, levelCounts.length), levelCounts },
    uColumns: columns.slice(levelCounts.length),
  };
}
