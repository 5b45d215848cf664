import type { Split } from '#shared/analysis/schema';
import { foldName } from '#shared/names';
import { refuse } from '#shared/problem';
import { randomStream, shuffle } from '../stats/random';
import { gather, gatherInts, placesByKey, type Rows } from '../stats/rows';
import { countAtMost, countBelow } from '../stats/select';
import { placeOfCell, useCategories, useNumbers } from './columns';
import type { Table } from './table';
import { isRepresentative, type Units } from './units';

export const PARTS = ['train', 'calibration', 'test'] as const;
export type Part = (typeof PARTS)[number];
export const TEST = PARTS.indexOf('test');

type Shares = { train?: number; calibration?: number };

/** The part that holds a position between 0 and 1. */
function partAt(position: number, { train = 0, calibration = 0 }: Shares): number {
  return position < train ? 0 : position < train + calibration ? 1 : TEST;
}

/** The sets of rows within which a random split is drawn. */
export interface Strata {
  stratumOf: Int32Array;
  count: number;
}

/** Shuffles each stratum and cuts it at the shares. The random offset gives even a lone row each part's share as its chance. */
function splitAtRandom(parts: Int8Array, rows: Rows, { stratumOf, count }: Strata, shares: Shares, seed: number): void {
  const random = randomStream(seed, 'split');
  for (const places of placesByKey(gatherInts(stratumOf, rows), count)) {
    const offset = random();
    shuffle(places, random);
    for (let i = 0; i < places.length; i++) parts[rows[places[i]]] = partAt((i + offset) / places.length, shares);
  }
}

/** Oldest first. Rows of one moment stay together, in the part that holds their middle. */
function splitInOrder(parts: Int8Array, rows: Rows, moments: Float64Array, shares: Shares): void {
  const sorted = gather(moments, rows).sort();
  for (const row of rows) {
    const first = countBelow(sorted, moments[row]);
    const past = countAtMost(sorted, moments[row]);
    parts[row] = partAt((first + past) / 2 / rows.length, shares);
  }
}

const PART_NAMES = [/^train(ing)?$/, /^cal(ib(ration)?)?$/, /^test(ing)?$/];

function splitByColumn(parts: Int8Array, rows: Rows, table: Table, name: string): void {
  const { codes, levels } = useCategories(table, name, 'split.column');
  const partOfCode = levels.map((level) => PART_NAMES.findIndex((pattern) => pattern.test(foldName(level))));
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    parts[row] = partOfCode[codes[row]];
    if (parts[row] >= 0) continue;
    refuse('bad-part', { value: levels[codes[row]] }, { key: 'split.column', ...placeOfCell(table, row, name) });
  }
}

/** A unit is as old as its oldest row. */
function unitMoments(moments: Float64Array, rows: Rows, units: Units): Float64Array {
  const earliest = moments.slice();
  for (const row of rows) {
    const representative = units.representatives[units.codes[row]];
    earliest[representative] = Math.min(earliest[representative], moments[row]);
  }
  return earliest;
}

export interface SplitInput {
  table: Table;
  split: Split;
  /** The rows to share out. */
  rows: Rows;
  /** For a random split. */
  strata?: Strata;
  units?: Units;
  seed: number;
}

/** Each row's index in `PARTS`; −1 for the rows not given. */
export function splitRows({ table, split, rows, strata, units, seed }: SplitInput): Int8Array {
  const parts = new Int8Array(table.rows).fill(-1);
  const deciding = units ? rows.filter((row) => isRepresentative(units, row)) : rows;
  if (split.kind === 'column') splitByColumn(parts, rows, table, split.column);
  if (split.kind === 'random' && strata) splitAtRandom(parts, deciding, strata, split, seed);
  if (split.kind === 'ordered') {
    const { values } = useNumbers(table, split.column, 'split.column', true);
    splitInOrder(parts, deciding, units ? unitMoments(values, rows, units) : values, split);
  }
  if (!units) return parts;
  for (const row of rows) {
    const part = parts[units.representatives[units.codes[row]]];
    if (split.kind === 'column' && parts[row] !== part) {
      refuse('unit-in-two-parts', {}, { key: 'split.unit', ...placeOfCell(table, row, split.unit ?? '') });
    }
    parts[row] = part;
  }
  return parts;
}
