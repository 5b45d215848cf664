import { uColumnNames } from '#shared/analysis/roles';
import type { Analysis } from '#shared/analysis/schema';
import { refuse, type Fix } from '#shared/problem';
import { SCALES, toFittedScale } from '../data/transform';
import type { Inputs } from '../data/inputs';
import { sharedFloats } from '../stats/shared-arrays';
import { findColumn, useNumbers } from '../data/columns';
import { featuresOf, type Encoding } from '../data/encoding';
import { rowKeys } from '../data/row-keys';
import type { Rows } from '../stats/rows';
import type { Table } from '../data/table';

interface Requirement {
  code: string;
  holds(value: number): boolean;
  /** Completes "…holds 0 on line 7, and". */
  reason: string;
  remedy: string;
  fixes?: Fix[];
}

/** A numeric column whose values, in the rows that are used, all meet a requirement. */
function checkedNumbers(table: Table, rows: Rows, name: string, key: string, need: Requirement): Float64Array {
  const { values } = useNumbers(table, name, key);
  let place = 0;
  while (place < rows.length && need.holds(values[rows[place]])) place++;
  if (place === rows.length) return values;
  const row = rows[place];
  const { code, reason, remedy, fixes } = need;
  const line = table.lines[row];
  const message = `"${name}" holds ${values[row]} on line ${line}, and ${reason}.`;
  return refuse({ code, key, file: table.file, line, column: name, message, remedy, fixes });
}

/** A column on the target's scale, checked to have a place on the fitted one. */
export function transformable(
  table: Table,
  rows: Rows,
  name: string,
  key: string,
  { transform }: Analysis,
): Float64Array {
  if (transform === 'none') return useNumbers(table, name, key).values;
  const { least } = SCALES[transform];
  return checkedNumbers(table, rows, name, key, {
    code: 'outside-transform',
    holds: (value) => value > least,
    reason: `the ${transform} transform needs values above ${least}`,
    remedy: transform === 'log' ? 'Choose log1p, which allows 0, or no transform.' : 'Choose no transform.',
    fixes: [
      ...(transform === 'log' ? [{ label: 'Use log1p', settings: { transform: 'log1p' as const } }] : []),
      { label: 'Use no transform', settings: { transform: 'none' } },
    ],
  });
}

const PROBABILITY: Requirement = {
  code: 'not-a-probability',
  holds: (value) => value >= 0 && value <= 1,
  reason: 'a probability lies between 0 and 1',
  remedy: 'Divide percentages by 100. A risk grade that is no probability can be supplied as a score instead.',
};

const POSITIVE_U: Requirement = {
  code: 'u-not-positive',
  holds: (value) => value > 0,
  reason: 'u must be above 0',
  remedy: 'Correct the value, or set a floor for u.',
};

function readProbabilities(table: Table, rows: Rows, names: string[]): Float64Array[] {
  const columns = names.map((name) => checkedNumbers(table, rows, name, 'model.probabilities', PROBABILITY));
  if (columns.length === 1) {
    const other = sharedFloats(table.rows);
    for (let row = 0; row < other.length; row++) other[row] = 1 - columns[0][row];
    return [columns[0], other];
  }
  // Each value may have been rounded to two decimals.
  const slack = Math.min(0.1, 0.02 + 0.005 * columns.length);
  const sum = (row: number): number => columns.reduce((total, column) => total + column[row], 0);
  const row = rows.find((at) => Math.abs(sum(at) - 1) > slack);
  if (row === undefined) return columns;
  return refuse({
    code: 'probabilities-do-not-sum',
    key: 'model.probabilities',
    file: table.file,
    line: table.lines[row],
    message: `The probabilities on line ${table.lines[row]} add up to ${Number(sum(row).toPrecision(4))}, not 1.`,
    remedy: 'Check that every class has its own column, and that the columns hold probabilities.',
  });
}

function suppliedOutputs(table: Table, rows: Rows, analysis: Analysis): Partial<Inputs> {
  const { model, task } = analysis;
  if (model.kind !== 'supplied') return {};
  if (task !== 'regression') {
    if (model.score) return { score: useNumbers(table, model.score, 'model.score').values };
    return { probabilities: readProbabilities(table, rows, Object.values(model.probabilities ?? {})) };
  }
  const read = (key: 'prediction' | 'lower' | 'upper'): Float64Array | undefined =>
    model[key] === undefined
      ? undefined
      : toFittedScale(transformable(table, rows, model[key], `model.${key}`, analysis), analysis.transform);
  return { prediction: read('prediction'), lower: read('lower'), upper: read('upper') };
}

function uColumn(table: Table, rows: Rows, name: string, analysis: Analysis): Float64Array {
  const { u, transform } = analysis;
  if (u.kind === 'ensemble') return toFittedScale(transformable(table, rows, name, 'u.columns', analysis), transform);
  if (u.kind === 'column' && u.floor === undefined) return checkedNumbers(table, rows, name, 'u.column', POSITIVE_U);
  return useNumbers(table, name, 'u.column', u.kind === 'window').values;
}

/** What a model reads of a table. Values are checked in `rows`, the ones that will be used. */
export function readInputs(table: Table, rows: Rows, analysis: Analysis, features: Encoding[]): Inputs {
  const target = findColumn(table, analysis.target ?? '');
  return {
    features: featuresOf(table, features),
    ...(analysis.method.randomized && {
      rowKeys: rowKeys(
        table.columns.filter((column) => column !== target),
        table.rows,
      ),
    }),
    ...suppliedOutputs(table, rows, analysis),
    uColumns: uColumnNames(analysis).map((name) => uColumn(table, rows, name, analysis)),
  };
}
