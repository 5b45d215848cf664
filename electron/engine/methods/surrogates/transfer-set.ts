import type { Features, Inputs } from '../../data/inputs';
import { randomStream, sampleRows } from '../../stats/random';
import { sharedFloats } from '../../stats/shared-arrays';
import type { Rows } from '../../stats/rows';

/** The chance that a feature of a synthetic row comes from its second parent. It is low, to stay near real rows. */
const SWAP_SHARE = 0.125;

/** All the inputs of the teacher: the features, and the columns that u names. */
export function readFeatures({ features, uColumns }: Inputs): Features {
  return {
    columns: [...features.columns, ...uColumns],
    levelCounts: [...features.levelCounts, ...uColumns.map(() => 0)],
  };
}

/**
 * The `count` rows on which the network learns to imitate the teacher: the train rows, then synthetic crosses of two of
 * them (as in Buciluă, Caruana and Niculescu-Mizil 2006). They need no outcome, so a small file still gives many
 * examples.
 */
export function transferSetOf(inputs: Inputs, rows: Rows, count: number, seed: number): Inputs {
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
