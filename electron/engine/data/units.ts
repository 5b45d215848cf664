import { deriveSeed, drawAt } from '../stats/random';
import type { Rows } from '../stats/rows';
import type { CategoryColumn } from './table';

/** Rows of one patient are correlated, so calibration and the audit count one representative row for each. */
export interface Units {
  /** Each row's unit. */
  codes: Int32Array;
  /** Each unit's representative. */
  representatives: Int32Array;
}

/** Draws each unit's representative from `rows`: among the `preferred` ones, if it has any. */
export function drawUnits(ids: CategoryColumn, rows: Rows, seed: number, preferred: (row: number) => boolean): Units {
  const key = deriveSeed(seed, 'unit-delegate');
  const representatives = new Int32Array(ids.levels.length).fill(-1);
  const best = new Float64Array(ids.levels.length).fill(-1);
  for (const row of rows) {
    const unit = ids.codes[row];
    const draw = drawAt(key, row) + Number(preferred(row));
    if (unit < 0 || draw <= best[unit]) continue;
    best[unit] = draw;
    representatives[unit] = row;
  }
  return { codes: ids.codes, representatives };
}

/** A new row with no unit stands for itself. */
export function isRepresentative({ codes, representatives }: Units, row: number): boolean {
  return codes[row] < 0 || representatives[codes[row]] === row;
}
