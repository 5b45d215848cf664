import type { ColDef, NumberFilterModel, TextFilterModel } from 'ag-grid-community';
import type { RowPage, RowQuery } from '#shared/results/rows';
import { type DecimalMark, readTypedNumber, writeTypedNumber } from '#shared/typed-number';

type Filter = NonNullable<RowQuery['filters']>[number];

/** The rows are filtered where they are held, so the grid never calls the predicate. */
const WORDS = { displayKey: 'words', displayName: 'Has the words', predicate: (): boolean => true };
const PARTS = [WORDS, 'contains', 'notContains', 'blank', 'notBlank'];

/** These hold several things in a cell, and are not shown as they are stored. */
const LISTS = ['cp_group', 'cp_set', 'cp_reason', 'cp_note'];

/** The first option is the default. For levels it is one under which "male" does not find "female". */
function textOptions({ name, type }: RowPage['columns'][number]): unknown[] {
  if (LISTS.includes(name)) return PARTS;
  if (type === 'category') return ['equals', 'notEqual', ...PARTS];
  return ['contains', 'notContains', 'equals', 'notEqual', WORDS, 'blank', 'notBlank'];
}

export function columnFilter(
  column: RowPage['columns'][number],
  mark: DecimalMark,
): Pick<ColDef, 'filter' | 'filterParams'> {
  if (column.type !== 'number') {
    return { filter: 'agTextColumnFilter', filterParams: { filterOptions: textOptions(column), maxNumConditions: 1 } };
  }
  return {
    filter: 'agNumberColumnFilter',
    filterParams: {
      filterOptions: ['greaterThanOrEqual', 'lessThanOrEqual', 'inRange', 'equals'],
      inRangeInclusive: true,
      maxNumConditions: 1,
      // Makes it a text box. A number box drops a typed comma, so that 40,5 becomes 405.
      allowedCharPattern: '\\s\\S',
      numberParser: (text: string | null) => (text ? (readTypedNumber(text, mark).value ?? null) : null),
      numberFormatter: (value: number | null) => (value === null ? null : writeTypedNumber(value, mark)),
    },
  };
}

function textFilter(column: string, { type, filter }: TextFilterModel): Filter {
  // A group is shown as `age <40`, and stored as `age=<40`.
  const text = column === 'cp_group' ? (filter ?? '').replace(/ (?=[<>])/g, '=') : (filter ?? '');
  const negated = type?.startsWith('not');
  if (type === 'blank' || type === 'notBlank') return { column, equals: '', negated };
  if (type === 'equals' || type === 'notEqual') return { column, equals: text, negated };
  return type === 'contains' || type === 'notContains' ? { column, contains: text, negated } : { column, words: text };
}

export function rowFilter(column: string, model: NumberFilterModel | TextFilterModel): Filter {
  if (model.filterType === 'text') return textFilter(column, model);
  const { type, filter, filterTo } = model as NumberFilterModel;
  const [from, to] = [filter ?? undefined, (type === 'inRange' ? filterTo : filter) ?? undefined];
  return {
    column,
    min: type === 'lessThanOrEqual' ? undefined : from,
    max: type === 'greaterThanOrEqual' ? undefined : to,
  };
}
