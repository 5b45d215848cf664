import { deriveSeed, drawAt } from '../stats/random';
import type { Rows } from '../stats/rows';
import type { CategoryColumn } from './table';

/** Rows of one patient are correlated, so calibration and the audit count one delegate row for each. */
export interface Units {
  /** Each row's unit. */
  codes: Int32Array;
  /** Each unit's delegate. */
  delegates: Int32Array;
}

/** Draws each unit's delegate from `rows`: among the `preferred` ones, if it has any. */
export function drawUnits(ids: CategoryColumn, rows: Rows, seed: number, preferred: (row: number) => boolean): Units {
  const key = deriveSeed(seed, 'unit-delegate');
  const delegates = new Int32Array(ids.levels.length).fill(-1);
  const best = new Float64Array(ids.levels.length).fill(-1);
  for (const row of rows) {
    const unit = ids.codes[row];
    const draw = drawAt(key, row) + Number(preferred(row));
    if (unit < 0 || draw <= best[unit]) continue;
    best[unit] = draw;
    delegates[unit] = row;
  }
  return { codes: ids.codes, delegates };
}

/** A new row with no unit stands for itself. */
export function isDelegate({ codes, delegates }: Units, row: number): boolean {
  return codes[row] < 0 || delegates[codes[row]] === row;
}
