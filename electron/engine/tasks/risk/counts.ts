import type { GapMetric } from '#shared/results/risk';
import type { Batch } from '../../audit/batch';
import type { Share } from '../../stats/proportions';
import { gatherInts, placesByKey } from '../../stats/rows';
import { mergeTables, type ScoreTable, scoreTableOf } from '../../stats/score-table';

export type Confusion = Record<'tp' | 'fp' | 'fn' | 'tn', number>;

/** Each rate of a cut-off, as so many of so many. */
export const SHARES: Record<GapMetric, (counts: Confusion) => Share> = {
  sensitivity: ({ tp, fn }) => [tp, tp + fn],
  specificity: ({ tn, fp }) => [tn, tn + fp],
  ppv: ({ tp, fp }) => [tp, tp + fp],
  npv: ({ tn, fn }) => [tn, tn + fn],
  flagRate: ({ tp, fp, fn, tn }) => [tp + fp, tp + fp + fn + tn],
};

/** Gives the four counts of any cells' audited rows, from one pass over them all. */
export function confusionReader(
  flagged: Uint8Array,
  { audited, cells, y, grouping }: Batch,
): (cells: number[]) => Confusion {
  const counts = new Int32Array(4 * grouping.cells.length);
  for (let i = 0; i < audited.length; i++) {
    const place = audited[i];
    counts[4 * cells[place] + (y[place] === 1 ? 2 : 0) + flagged[place]]++;
  }
  return (some) => {
    const [tn, fp, fn, tp] = [0, 1, 2, 3].map((kind) => some.reduce((sum, cell) => sum + counts[4 * cell + kind], 0));
    return { tp, fp, fn, tn };
  };
}

/** Gives the table of any cells' audited rows by one value of each. Every row is sorted once, within its cell. */
export function tableReader(
  values: Float64Array,
  { audited, cells, y, grouping }: Batch,
): (cells: number[]) => ScoreTable {
  const tables = placesByKey(gatherInts(cells, audited), grouping.cells.length).map((own) =>
    scoreTableOf(values, gatherInts(audited, own), (place) => y[place] === 1),
  );
  return (some) => mergeTables(some.map((cell) => tables[cell]));
}
