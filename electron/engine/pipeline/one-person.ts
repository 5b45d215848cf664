import { requiredColumns } from '#shared/analysis/roles';
import { foldLabel, foldName } from '#shared/names';
import type { Range } from '#shared/results/figures';
import type { PersonAnswer, PersonField, PersonValue } from '#shared/results/person';
import { MISSING_LEVEL } from '#shared/wording/cohort';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import { neededColumns } from '../calibration/basis';
import { findColumn, labelAt } from '../data/columns';
import { cellPairs } from '../data/grouping';
import type { Column, Table } from '../data/table';
import { evaluate } from '../methods/evaluate';
import type { Calibration } from '../methods/predictor';
import { assessNewTable } from './apply';
import type { Runtime } from '../runtime';
import type { Profile } from '../stats/distribution-shift';
import { resultColumns } from '../results/result-columns';
import { taskOf } from '../tasks/tasks';

const named = <Item extends { name: string }>(items: Item[], name: string): Item | undefined =>
  items.find((item) => foldName(item.name) === foldName(name));

/** The 5th and 95th percentiles, to the nearest cut. */
function usualOfProfile({ cuts, counts, rows, missing }: Profile): Range | undefined {
  if (!cuts?.length) return undefined;
  let below = 0;
  const upTo = Array.from(cuts, (_, i) => (below += counts[2 * i] + counts[2 * i + 1]) / (rows - missing));
  const at = (share: number): number => cuts.at(upTo.findIndex((reached) => reached >= share))!;
  return [at(0.05), at(0.95)];
}

/** A group's levels as the file spells them. Bands and periods have none: their column is asked for as it is. */
function groupLevels({ analysis, groups }: Calibration, name: string): string[] | undefined {
  const spec = analysis.groups.find(({ column }) => foldName(column) === foldName(name));
  if (!spec || spec.cuts || spec.period) return undefined;
  const merged = new Map(Object.entries(spec.merge ?? {}));
  const levels = named(groups.columns, name)!.levels.flatMap((level) => merged.get(level)?.map(String) ?? level);
  return levels.filter((level) => level !== MISSING_LEVEL);
}

/** What a calibration must be told about a row. */
export function personFields(calibration: Calibration): PersonField[] {
  const { analysis, features, columns, reference, fences } = calibration;
  return neededColumns(calibration).map((name) => {
    const feature = named(features, name);
    const described = reference?.columns.find(({ encoding }) => foldName(encoding.name) === foldName(name));
    const stored = named(columns, name)?.type ?? 'number';
    const type = stored === 'text' ? 'category' : stored;
    const required = requiredColumns(analysis).includes(name);
    const ofGroup =
      type === 'category' || (type === 'number' && !feature && !required) ? groupLevels(calibration, name) : undefined;
    if (type === 'category' || ofGroup) {
      const all = [feature?.levels, ofGroup ?? described?.encoding.levels].flatMap((levels) => levels ?? []);
      return { name, type, required, levels: [...new Map(all.map((level) => [foldLabel(level), level])).values()] };
    }
    // A calibration from an earlier release has no range of its own, but may have the column's quantiles.
    const usual = named(fences, name)?.usual ?? (described && usualOfProfile(described.profile));
    return { name, type, required, usual };
  });
}

function oneRow(fields: PersonField[], values: PersonValue[]): Table {
  const columns = fields.map(({ name, type }, i): Column => {
    const value = values[i] ?? null;
    if (type !== 'category') return { name, type, values: Float64Array.of(value === null ? NaN : Number(value)) };
    const levels = value === null ? [] : [String(value)];
    return { name, type, levels, codes: Int32Array.of(levels.length - 1) };
  });
  return { file: 'The form', rows: 1, columns, lines: Int32Array.of(1) };
}

/** Answers for one row, by the very path that a table takes. `values` are aligned with `personFields`. */
export async function answerPerson(
  calibration: Calibration,
  values: PersonValue[],
  runtime: Runtime,
): Promise<Omit<PersonAnswer, 'warnings'> & { faults: CodedWarning[] }> {
  const table = oneRow(personFields(calibration), values);
  const evaluation = await evaluate(calibration, await assessNewTable(calibration, table, runtime), [], runtime);
  const results = resultColumns(evaluation).map((column) => [
    column.name,
    column.type === 'category' || Number.isNaN(column.values[0]) ? labelAt(column, 0) : column.values[0],
  ]);
  // Not `farColumns`: a slip of typing should be named even while the row lacks a value that its answer needs.
  const far = calibration.fences.filter(({ name, low, high }) => {
    const column = findColumn(table, name);
    return column?.type === 'number' && (column.values[0] < low || column.values[0] > high);
  });
  const { grouping, cells } = evaluation.batch;
  return {
    pairs: cells.length > 0 ? cellPairs(grouping, cells[0]) : [],
    thresholds: cells.length > 0 ? taskOf(evaluation.analysis).rowDetail(evaluation, 0).thresholds : [],
    results: Object.fromEntries(results),
    far: far.map(({ name }) => findColumn(table, name)!.name),
    isInCohort: evaluation.batch.filtered.kept[0] === 1,
    faults: evaluation.faults,
  };
}
