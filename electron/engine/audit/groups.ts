import type { GroupFigures } from '#shared/results/figures';
import type { GroupPair } from '#shared/results/group-key';
import { cellPairs, type GroupIndex, levelsWithCells } from '../data/grouping';
import { placesByKey, type Rows } from '../stats/rows';

/** Some rows to audit: whole cells, or one true class within them. */
export interface Subset {
  cells: number[];
  classCode?: number;
  /** Places among the answered rows, ascending. */
  places: Rows;
  /** It takes only some of its cells' rows, by a rule of its own. */
  isPartial?: boolean;
}

export interface AuditGroup extends Subset {
  kind: GroupFigures['kind'];
  pairs: GroupPair[];
  /** The group columns that define it. */
  columns: number[];
}

export interface Population {
  index: GroupIndex;
  /** The places to audit, and the cell and outcome at every place. */
  audited: Rows;
  cells: Int32Array;
  y: Float64Array;
  classes?: { target: string; labels: string[] };
}

function splitBy(places: Rows, keyCount: number, keyAt: (place: number) => number): Rows[] {
  const keys = new Int32Array(places.length);
  for (let i = 0; i < keys.length; i++) keys[i] = keyAt(places[i]);
  const parts = placesByKey(keys, keyCount);
  for (const part of parts) for (let i = 0; i < part.length; i++) part[i] = places[part[i]];
  return parts;
}

export function everyoneOf({ index, audited }: Population): AuditGroup {
  return { kind: 'level', pairs: [], columns: [], cells: index.cells.map((_, cell) => cell), places: audited };
}

function levelGroups({ index, audited, cells }: Population): AuditGroup[] {
  const places = index.columns.flatMap(({ levels }, column) => {
    const levelOf = Int32Array.from(index.cells, (cellLevels) => cellLevels[column]);
    return splitBy(audited, levels.length, (place) => levelOf[cells[place]]);
  });
  return levelsWithCells(index).map((level, i) => ({
    kind: 'level',
    pairs: [level.pair],
    columns: [level.column],
    cells: level.cells,
    places: places[i],
  }));
}

function cellGroups({ index, audited, cells }: Population): AuditGroup[] {
  if (index.columns.length < 2) return [];
  const columns = index.columns.map((_, column) => column);
  return splitBy(audited, index.cells.length, (place) => cells[place]).map((places, cell) => ({
    kind: 'cell',
    pairs: cellPairs(index, cell),
    columns,
    cells: [cell],
    places,
  }));
}

function classGroups(within: AuditGroup, { y, classes }: Population): AuditGroup[] {
  if (!classes) return [];
  const { target, labels } = classes;
  return splitBy(within.places, labels.length, (place) => (y[place] < labels.length ? y[place] : -1)).map(
    (places, classCode) => ({
      ...within,
      kind: 'class',
      pairs: [...within.pairs, [target, labels[classCode]]],
      classCode,
      places,
    }),
  );
}

/** Levels, then cells when there are two columns or more, then classes alone and within each level. */
export function auditGroups(population: Population): AuditGroup[] {
  const levels = levelGroups(population);
  const classes = [everyoneOf(population), ...levels].flatMap((within) => classGroups(within, population));
  return [...levels, ...cellGroups(population), ...classes];
}
