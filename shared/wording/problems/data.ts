import type { Transform } from '../../analysis/schema';
import { countOf, formatCount } from '../../format';
import { LIMITS } from '../../limits';
import { didYouMean } from '../../names';
import type { At, ProblemCatalogue } from '../words';

type Cell = At<'column' | 'line'>;

const holds = (value: number, { column, line }: Cell): string => `"${column}" holds ${value} on line ${line}`;

/** What keeps a table's rows from becoming a cohort. */
export const DATA_PROBLEMS = {
  'missing-column': ({ present }: { present: string[] }, { file, column }: At<'file' | 'column'>) => ({
    message: `${file} has no column "${column}".`,
    remedy: `${didYouMean(column, present)}Correct the name, or add the column.`,
  }),
  'no-features': () => ({
    message: 'There is no feature column to fit on. Ids, free text and columns with another role are not features.',
    remedy: 'List the features, or use a supplied model with u none.',
  }),
  'not-numbers': ({ value }: { value: string }, { key, column, line }: Cell & At<'key'>) => ({
    message: `"${key}" needs numbers, but "${column}" holds "${value.slice(0, 60)}" on line ${line}.`,
    remedy:
      key === 'target'
        ? 'Choose a numeric target, set its type to number, or make the task classification if its values are classes.'
        : 'Choose a numeric column, or correct its values or its type.',
  }),
  'not-dates': (_: unknown, { file, column }: At<'file' | 'column'>) => ({
    message: `"${column}" held dates when the model was fitted, and holds numbers in ${file}.`,
    remedy: 'Save the column as dates, such as 2024-01-31.',
  }),
  'outside-transform': (
    { value, transform, least }: { value: number; transform: Transform; least: number },
    cell: Cell,
  ) => ({
    message: `${holds(value, cell)}, and the ${transform} transform needs values above ${least}.`,
    remedy: transform === 'log' ? 'Choose log1p, which allows 0, or no transform.' : 'Choose no transform.',
    fixes: [
      ...(transform === 'log' ? [{ label: 'Use log1p', settings: { transform: 'log1p' as const } }] : []),
      { label: 'Use no transform', settings: { transform: 'none' } },
    ],
  }),
  'not-a-probability': ({ value }: { value: number }, cell: Cell) => ({
    message: `${holds(value, cell)}, and a probability lies between 0 and 1.`,
    remedy: 'Divide percentages by 100. A risk grade that is no probability can be supplied as a score instead.',
  }),
  'u-not-positive': ({ value }: { value: number }, cell: Cell) => ({
    message: `${holds(value, cell)}, and u must be above 0.`,
    remedy: 'Correct the value, or set a floor for u.',
  }),
  'bad-filter': ({ type }: { type: 'number' | 'date' }, { column }: At<'column'>) => ({
    message: `"${column}" holds ${type}s, and its filter's limits don't.`,
    remedy: type === 'date' ? 'Write each limit as a date, such as "2024-01-31".' : 'Write each limit as a number.',
  }),
  'no-rows/filtered': ({ rows, filtered }: { rows: number; filtered: number }) => ({
    message: `None of the ${countOf(rows, 'row')} can be used. The filter removes ${filtered}.`,
    remedy: 'Widen the filter, and check its spelling.',
  }),
  'no-rows/excluded': ({ rows, reason }: { rows: number; reason: string }) => ({
    message: `None of the ${countOf(rows, 'row')} can be used. ${reason}.`,
    remedy: 'Choose columns that have values.',
  }),
  'too-many-groups': ({ of }: { of?: string }) => ({
    message: `${of === undefined ? 'Together the group columns make' : `"${of}" makes`} more than ${formatCount(LIMITS.groupCells)} groups.`,
    remedy: 'Use fewer group columns, or cut numeric ones into bands.',
  }),
  'bad-part': ({ value }: { value: string }, { column, line }: Cell) => ({
    message: `"${column}" holds "${value.slice(0, 60)}" on line ${line}, which names no part.`,
    remedy: 'Write train, calibration or test in that column, or choose a random split.',
  }),
  'unit-in-two-parts': (_: unknown, { column, line }: Cell) => ({
    message: `The "${column}" on line ${line} has rows in more than one part of the split.`,
    remedy: 'Give all rows of a unit the same part, or choose a random split.',
  }),
} satisfies ProblemCatalogue;
