import type { Characteristic, Described, Profile } from '#shared/results/profile';
import type { Batch } from '../audit/batch';
import { type BoundAnalysis, describingColumns } from '../data/bind';
import { findColumn } from '../data/columns';
import { countByCell, everyoneAndLevels, totalOver } from '../data/grouping';
import type { CategoryColumn, Table } from '../data/table';
import { Moments, unitScale } from '../stats/moments';
import { ratio } from '../stats/summaries';
import { taskOf } from '../tasks/tasks';

const MOST_FEATURES = 6;
const MOST_CLASSES = 4;

/** All that a profile reads of an analysis. */
export interface ProfileSettings {
  target?: string;
  hasLabels: boolean;
  classes?: string[];
  features: string[];
}

export function profileSettings(analysis: BoundAnalysis, table: Table, classes?: string[]): ProfileSettings {
  const { target, groups } = analysis;
  const features = describingColumns(table, analysis)
    .filter(
      ({ name, type }) => (type === 'number' || type === 'category') && !groups.some((each) => each.column === name),
    )
    .map(({ name }) => name);
  return { target, hasLabels: taskOf(analysis).hasLabels, classes, features };
}

/** A characteristic, and its figures in any cells, which hold `rows` rows. */
type Reader = Omit<Characteristic, 'isOutcome'> & { of(cells: number[], rows: number): Described };

function meanReader(column: string, values: Float64Array, { labelled: { rows }, grouping }: Batch): Reader {
  const { cellOf } = grouping;
  const scale = unitScale(rows, values);
  const byCell = grouping.cells.map(() => new Moments());
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (Number.isFinite(value)) byCell[cellOf[rows[i]]].add(value * scale);
  }
  function of(cells: number[]): Described {
    const all = new Moments();
    for (const cell of cells) all.merge(byCell[cell]);
    return {
      rows: all.rows,
      value: all.rows > 0 ? all.mean / scale : null,
      standardDeviation: all.rows > 1 ? Math.sqrt(all.variance) / scale : null,
    };
  }
  return { column, kind: 'mean', of };
}

/** A code that is negative or NaN is a missing value. */
function shareReader(column: string, codes: ArrayLike<number>, code: number, batch: Batch, level?: string): Reader {
  const {
    labelled: { rows },
    grouping,
  } = batch;
  const [counts, others] = [0, 1].map(() => new Int32Array(grouping.cells.length));
  for (let i = 0; i < rows.length; i++)
    if (codes[rows[i]] >= 0) (codes[rows[i]] === code ? counts : others)[grouping.cellOf[rows[i]]]++;
  const of = (cells: number[], all: number): Described => ({
    rows: totalOver(cells, counts),
    value: ratio(totalOver(cells, counts), all),
    otherRows: totalOver(cells, others),
  });
  return { column, kind: 'share', level, of };
}

/** A number with two values is a yes or no. Its mean would be a count in disguise, which `minCell` could not hide. */
function numberReader(column: string, values: Float64Array, batch: Batch): Reader {
  const { rows } = batch.labelled;
  const seen = new Set<number>();
  for (let i = 0; i < rows.length && seen.size <= 2; i++) if (!Number.isNaN(values[rows[i]])) seen.add(values[rows[i]]);
  if (seen.size !== 2) return meanReader(column, values, batch);
  const larger = Math.max(...seen);
  const codes = values.map((value) => (Number.isNaN(value) ? -1 : Number(value === larger)));
  return shareReader(column, codes, 1, batch, String(larger));
}

/** The codes that occur, the commonest first. */
function commonest(codes: ArrayLike<number>, count: number, { labelled: { rows } }: Batch): number[] {
  const counts = new Int32Array(count);
  for (let i = 0; i < rows.length; i++) if (codes[rows[i]] >= 0 && codes[rows[i]] < count) counts[codes[rows[i]]]++;
  return [...counts.keys()].filter((code) => counts[code] > 0).sort((a, b) => counts[b] - counts[a]);
}

function outcomeReaders({ target, hasLabels, classes }: ProfileSettings, batch: Batch): Reader[] {
  const { y } = batch.labelled;
  if (!target) return [];
  if (!classes) return [hasLabels ? shareReader(target, y, 1, batch) : numberReader(target, y, batch)];
  const codes = commonest(y, classes.length, batch);
  const shown = codes.length === 2 ? codes.slice(1) : codes.slice(0, MOST_CLASSES);
  return shown.map((code) => shareReader(target, y, code, batch, classes[code]));
}

function commonestLevelReader({ name, codes, levels }: CategoryColumn, batch: Batch): Reader[] {
  return commonest(codes, levels.length, batch)
    .slice(0, 1)
    .map((code) => shareReader(name, codes, code, batch, levels[code]));
}

/** The count, the outcome and the first features of everyone and each level. Undefined if no row has an outcome. */
export function whoTheRowsAre(settings: ProfileSettings, { batch }: { batch: Batch }): Profile | undefined {
  const { table, grouping, labelled } = batch;
  if (labelled.rows.length === 0) return undefined;
  const features = settings.features.slice(0, MOST_FEATURES).flatMap((name) => {
    const column = findColumn(table, name);
    if (column?.type === 'category') return commonestLevelReader(column, batch);
    return column?.type === 'number' ? numberReader(name, column.values, batch) : [];
  });
  const readers = [...outcomeReaders(settings, batch), ...features];
  const inCell = countByCell(grouping, labelled.rows);
  return {
    characteristics: readers.map((reader) => {
      const { column, kind, level } = reader;
      return { column, isOutcome: !features.includes(reader), kind, level };
    }),
    otherFeatures: settings.features.length - features.length,
    groups: everyoneAndLevels(grouping).map(({ name, cells }) => {
      const rows = totalOver(cells, inCell);
      return { ...name, rows, values: readers.map(({ of }) => of(cells, rows)) };
    }),
  };
}
