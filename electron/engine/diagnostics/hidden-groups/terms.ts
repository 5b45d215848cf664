import { DAY } from '#shared/calendar';
import type { Condition, GroupSpec } from '#shared/analysis/schema';
import { MISSING_LEVEL } from '#shared/wording/cohort';
import { levelsRule, rangeRule } from '#shared/wording/diagnostics';
import { dateLabel } from '../../data/columns';
import type { CategoryColumn, NumberColumn } from '../../data/table';
import type { Clause } from './beam-search';
import { type Binned, MISSING_BIN } from './bins';

/** All that a rule asks of one column. */
export interface Term {
  words: string;
  condition: Condition;
  /** None for a date, which can't be cut into bands. */
  group?: GroupSpec;
  passes(row: number): boolean;
}

function levelsTerm({ name, levels, codes }: CategoryColumn, chosen: number[]): Term {
  const labels = chosen.toSorted((a, b) => a - b).map((code) => levels[code] ?? MISSING_LEVEL);
  return {
    words: levelsRule(name, labels),
    condition: { column: name, in: labels },
    group: { column: name },
    passes: (row) => chosen.includes(codes[row]),
  };
}

function missingTerm({ name, type, values }: NumberColumn, cuts: number[]): Term {
  return {
    words: levelsRule(name, [MISSING_LEVEL]),
    condition: { column: name, in: [MISSING_LEVEL] },
    group: type === 'date' ? undefined : { column: name, cuts: [cuts[cuts.length >> 1] ?? 0] },
    passes: (row) => Number.isNaN(values[row]),
  };
}

/** The least and the largest of the values from one limit to below another. */
function extentWithin(values: Float64Array, from: number, below: number): [number, number] {
  let least = Infinity;
  let largest = -Infinity;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value < least && value >= from) least = value;
    if (value > largest && value < below) largest = value;
  }
  return [least, largest];
}

function rangeTerm({ name, type, values }: NumberColumn, from: number, below: number): Term {
  const isDate = type === 'date';
  const text = isDate ? dateLabel : String;
  const condition: Condition = { column: name };
  if (from > -Infinity) condition.min = isDate ? dateLabel(from) : from;
  const [least, largest] = extentWithin(values, from, below);
  // A condition's upper limit is inclusive, so "below 40" becomes the column's largest value under 40.
  if (below < Infinity) condition.max = isDate ? dateLabel(below - DAY) : largest;
  const cuts = [from, below].filter(Number.isFinite);
  const limit = (value: number): string | undefined => (Number.isFinite(value) ? text(value) : undefined);
  return {
    words: least === largest ? levelsRule(name, [text(least)]) : rangeRule(name, limit(from), limit(below)),
    condition,
    group: isDate ? undefined : { column: name, cuts },
    passes: (row) => values[row] >= from && values[row] < below,
  };
}

function termOf(binned: Binned, clauses: Clause[]): Term {
  const [{ kind, bins }] = clauses;
  if ('codes' in binned)
    return levelsTerm(
      binned.column,
      bins.map((bin) => (bin === MISSING_BIN ? -1 : binned.codes[bin - 1])),
    );
  if (kind === 'levels') return missingTerm(binned.column, binned.cuts);
  const lastBin = (wanted: Clause['kind']): number | undefined =>
    clauses.find((clause) => clause.kind === wanted)?.bins.at(-1);
  const [lowest, highest] = [lastBin('from'), lastBin('below')];
  return rangeTerm(
    binned.column,
    lowest ? binned.cuts[lowest - 2] : -Infinity,
    highest ? binned.cuts[highest - 1] : Infinity,
  );
}

/** One term for each column that the clauses name, in the table's order. */
export function termsOf(columns: Binned[], clauses: Clause[]): Term[] {
  return columns.flatMap((binned, column) => {
    const own = clauses.filter((clause) => clause.column === column);
    return own.length > 0 ? termOf(binned, own) : [];
  });
}
