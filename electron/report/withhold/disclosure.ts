import type { Summary } from '#shared/results/summary';
import { WITHHELD } from '#shared/results/withheld';
import { isFew, linesToHide } from '../cells-to-hide';
import { ALL_ROWS, type HiddenFigures, hiddenFigures } from './audit';
import { type HiddenCounts, hiddenCounts } from './row-counts';

/** All that was decided about one result: what the allow-lists consult. */
export interface Disclosure {
  minCell: number;
  /** With nothing hidden. */
  whole: Summary;
  figures: HiddenFigures;
  counts: HiddenCounts;
}

export function disclosureOf(whole: Summary, minCell: number): Disclosure {
  const figures = hiddenFigures(whole, minCell);
  return { minCell, whole, figures, counts: hiddenCounts(whole, figures, minCell) };
}

/** Whether something must be hidden. */
export type Hides = (disclosure: Disclosure) => boolean;

export const always: Hides = () => true;
export const testRows: Hides = ({ figures }) => figures.hides(ALL_ROWS, 'testRows');
export const auditedRows: Hides = ({ counts }) => counts.audited;
export const calibrationRows: Hides = ({ figures }) => figures.hides(ALL_ROWS, 'calibrationRows');
export const filteredRows: Hides = ({ counts }) => counts.filtered;
export const excludedRows: Hides = ({ counts }) => counts.excluded;
export const rowsRead: Hides = ({ counts }) => counts.read;
/** When a calibration is applied, the new rows are the rows read. */
export const newRows: Hides = ({ counts, whole }) => counts.read && whole.applied !== undefined;

/** The rule for a count that is hidden when another is. */
export function countOn(hides: Hides): (count: number, disclosure: Disclosure) => number {
  return (count, disclosure) => (hides(disclosure) ? WITHHELD : count);
}

/** New rows that are unbounded, or noted for an unseen level, are whole groups: their count can be a hidden one's size. */
export function hidesNewRowCount(count: number, { minCell, figures, counts }: Disclosure): boolean {
  return isFew(count, minCell) || (count > 0 && figures.withheld.length + counts.newLevels.size > 0);
}

/** Slices share out the test rows, so a small one takes a second with it. */
export function shownSlices<Slice>(slices: Slice[], rows: (slice: Slice) => number, disclosure: Disclosure): Slice[] {
  const { minCell, figures, whole } = disclosure;
  const { features = [], groups } = whole.analysis;
  // A model that reads only group columns gives a whole group one output, so its slices are unions of groups.
  const areGroups = features.length > 0 && features.every((name) => groups.some(({ column }) => column === name));
  if (areGroups && figures.withheld.length > 0) return [];
  const lines = slices.map((slice, index) => ({ by: { slice: String(index) }, slice }));
  const hidden = linesToHide(lines, [({ slice }) => rows(slice)], minCell);
  return lines.filter((line) => !hidden.has(line)).map(({ slice }) => slice);
}
