import type { ImportOptions } from '#shared/analysis/import';
import type { ColumnType } from '#shared/table-info';
import type { DateOrder } from './cells/date';
import * as kinds from './cells/kinds';
import type { DecimalMark } from './cells/number';
import type { Reading } from './column-reader';
import { countKinds, FEW, hasMixedUnits, type Tally } from './tally';

/** What is known of a column: from a sample at first, and then from every cell. */
export interface Evidence {
  tally: Tally;
  /** The user's choice, or the type that it had when a model was fitted. */
  chosenType?: ColumnType;
  /** Nearly all of its sampled cells differ. */
  isVaried: boolean;
}

export interface Readings {
  columns: (Reading & { isOrderKnown: boolean })[];
  decimal: DecimalMark;
  /** The kinds of number, such as `1,286`, that the file's other numbers don't explain. */
  doubtful: kinds.Kind[];
}

function typeOf({ tally, chosenType, isVaried }: Evidence): ColumnType {
  if (chosenType) return chosenType;
  const numbers = countKinds(tally, kinds.NUMBERS);
  const dates = countKinds(tally, kinds.DATES);
  const words = tally.counts[kinds.WORD];
  const censored = countKinds(tally, [kinds.CENSORED, kinds.GIVEN]);
  const labels = isVaried ? 'text' : 'category';
  if (dates > numbers && dates >= words + censored) return 'date';
  if (numbers === 0) return dates + words + censored > 0 ? labels : 'number';
  // A stray `05` among fractions is a typing error. Among whole numbers it may be a code.
  const fractions = numbers - tally.counts[kinds.WHOLE];
  if (tally.codes > 0 && fractions <= 2 * tally.codes) return labels;
  // Ids are long throughout; a measurement may be so now and then.
  if (fractions === 0 && 2 * tally.longNumbers > numbers) return labels;
  // `6 months`, `1 year`.
  if (hasMixedUnits(tally) && tally.numbers.length <= FEW && tally.withUnits === numbers) return labels;
  const isMeasuredWhenPossible = tally.numbers.length > FEW && tally.examples[kinds.WORD].length <= FEW;
  return numbers + censored >= words + dates || isMeasuredWhenPossible ? 'number' : labels;
}

function total(tallies: Tally[], kind: kinds.Kind): number {
  return tallies.reduce((sum, { counts }) => sum + counts[kind], 0);
}

const MIXED_SHARE = 0.02;

/** One mark for the file: that of most numbers which can be read one way only. */
function decimalOf(tallies: Tally[], delimiter: string): Pick<Readings, 'decimal' | 'doubtful'> {
  const points = total(tallies, kinds.POINT);
  const commas = total(tallies, kinds.COMMA);
  // Where commas separate cells, `1.286` is seldom a thousand, and a quoted `1,2` may be a list.
  const isCommaSeparated = delimiter === ',';
  if (commas > points) return { decimal: ',', doubtful: points > 0 || isCommaSeparated ? [kinds.AMBIGUOUS_POINT] : [] };
  // Too many to be typing errors: the file was pieced together from two conventions.
  if (!isCommaSeparated && commas > MIXED_SHARE * points)
    return { decimal: '.', doubtful: [kinds.AMBIGUOUS_POINT, kinds.AMBIGUOUS_COMMA] };
  if (points > 0) return { decimal: '.', doubtful: commas > 0 ? [kinds.AMBIGUOUS_COMMA] : [] };
  if (isCommaSeparated) return { decimal: '.', doubtful: [kinds.AMBIGUOUS_COMMA] };
  const decimal = delimiter === ';' && total(tallies, kinds.AMBIGUOUS_COMMA) > 0 ? ',' : '.';
  return { decimal, doubtful: [kinds.AMBIGUOUS_POINT, kinds.AMBIGUOUS_COMMA] };
}

function orderShownBy(tallies: Tally[]): DateOrder | undefined {
  const dayFirst = total(tallies, kinds.DAY_FIRST) > 0;
  const monthFirst = total(tallies, kinds.MONTH_FIRST) > 0;
  return dayFirst === monthFirst ? undefined : dayFirst ? 'day-first' : 'month-first';
}

export function chooseReadings(columns: Evidence[], delimiter: string, options: ImportOptions): Readings {
  const types = columns.map(typeOf);
  const talliesOf = (type: ColumnType): Tally[] =>
    columns.filter((_, i) => types[i] === type).map(({ tally }) => tally);
  const mark = options.decimal ? { decimal: options.decimal, doubtful: [] } : decimalOf(talliesOf('number'), delimiter);
  const fileOrder = orderShownBy(talliesOf('date'));
  return {
    ...mark,
    columns: columns.map(({ tally }, i) => {
      const order = options.dateOrder ?? orderShownBy([tally]) ?? fileOrder;
      return {
        type: types[i],
        decimal: mark.decimal,
        dateOrder: order ?? 'day-first',
        isOrderKnown: order !== undefined,
        percentAsFraction: options.percentAsFraction,
      };
    }),
  };
}

/** Whether a column read one way would come out the same if read the other. */
export function readsAlike(a: Reading, b: Reading, tally: Tally): boolean {
  if (a.type !== b.type) return false;
  if (a.type === 'number')
    return (
      a.decimal === b.decimal || countKinds(tally, kinds.NUMBERS) === countKinds(tally, [kinds.WHOLE, kinds.STORED])
    );
  return a.type !== 'date' || a.dateOrder === b.dateOrder;
}
