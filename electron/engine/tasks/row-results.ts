import type { RowDetail } from '#shared/results/rows';
import type { NewRowFigures } from '#shared/results/summary';
import { groupName } from '#shared/wording/cohort';
import type { Answered } from '../audit/answered';
import type { Batch } from '../audit/batch';
import { slotOf, stratumAt } from '../calibration/balancing';
import { countByCell, levelsWithCells, totalOver } from '../data/grouping';
import type { CategoryColumn, NumberColumn } from '../data/table';
import { leastRows } from '../stats/rank';
import { sharedFloats, sharedInts } from '../stats/shared-arrays';

/** A remark for `cp_note`, and the places that get it. */
export type Note = [text: string, appliesAt: (place: number) => boolean];

/** A `cp_…` column. A blank one is in every CSV, and of no use to this task, so the grid leaves it out. */
export type ResultColumn = (NumberColumn | CategoryColumn) & { isBlank?: boolean };

export function numberColumn(name: string, length: number, valueAt: (place: number) => number): NumberColumn {
  const values = sharedFloats(length);
  for (let place = 0; place < length; place++) values[place] = valueAt(place);
  return { name, type: 'number', values };
}

/** Empty text is a missing value. */
export function labelColumn(name: string, length: number, labelAt: (place: number) => string): CategoryColumn {
  const codes = sharedInts(length);
  const known = new Map([['', -1]]);
  for (let place = 0; place < length; place++) {
    const label = labelAt(place);
    if (!known.has(label)) known.set(label, known.size - 1);
    codes[place] = known.get(label) as number;
  }
  return { name, type: 'category', codes, levels: [...known.keys()].slice(1) };
}

export function coveredColumn({ judgement, batch: { y } }: Answered): NumberColumn {
  return numberColumn('cp_covered', y.length, (place) => (Number.isNaN(y[place]) ? NaN : judgement.covered[place]));
}

/** The threshold of the row at a place. CV+ and Jackknife+ have none, unless it is infinite. */
export function thresholdAt(
  { balancing, batch }: Answered,
  place: number,
  classCode?: number,
): RowDetail['thresholds'][number] {
  const { threshold, rank, members } =
    balancing.strictest?.setBy ?? stratumAt(balancing, batch.cells[place], classCode);
  const isSingle = !balancing.sample.folds || threshold === Infinity;
  return { threshold: isSingle ? threshold : null, rank: rank ?? null, calibrationRows: members.length };
}

/** Whether any slot of the row's cell meets a condition. */
export function inAnySlot(
  { balancing, batch }: Answered,
  holds: (slot: number) => boolean,
): (place: number) => boolean {
  const slotsOf = (cell: number): number[] =>
    Array.from({ length: balancing.slots }, (_, c) => slotOf(balancing, cell, c));
  const cells = batch.grouping.cells.map((_, cell) => slotsOf(cell).some(holds));
  return (place) => cells[batch.cells[place]];
}

/** The note of the rows that have an infinite threshold. `words` is told how many rows a finite one needs. */
export function unboundedNote(answered: Answered, words: (leastRows: number) => string): Note {
  const { analysis, balancing } = answered;
  return [
    words(leastRows(analysis.alpha, analysis.calibrationConfidence)),
    inAnySlot(answered, (slot) => balancing.strata[balancing.stratumOf[slot]].threshold === Infinity),
  ];
}

/** How many of a new table's rows there are in each level, and how many of them are flagged if any can be. */
export function rowsByLevel({ grouping, listed, rows }: Batch, flagged?: Uint8Array): NewRowFigures['groups'] {
  const inCell = countByCell(grouping, listed);
  const flaggedInCell =
    flagged &&
    countByCell(
      grouping,
      rows.filter((_, place) => flagged[place]),
    );
  return levelsWithCells(grouping).map(({ pair, cells }) => ({
    ...groupName([pair]),
    rows: totalOver(cells, inCell),
    ...(flaggedInCell && { flagged: totalOver(cells, flaggedInCell) }),
  }));
}

export function flaggedRows(batch: Batch, flagged: Uint8Array): Partial<NewRowFigures> {
  return { flagged: flagged.reduce((sum, flag) => sum + flag, 0), groups: rowsByLevel(batch, flagged) };
}
