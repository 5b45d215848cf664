import { formatList, formatName } from '../format';
import type { DriftTest } from '../results/diagnostics';

/** What drift is tested in, besides the table's columns. */
export const DRIFT_SUBJECTS = { output: 'Model output', errors: 'Size of the model’s errors', score: 'Scores' };

/** What has drifted, within a sentence: `"age" and the model output`. Only a column's name is quoted. */
export function driftedNames(tests: Pick<DriftTest, 'name' | 'label' | 'of'>[]): string {
  return formatList(
    tests.map(({ name, label = name, of }) =>
      of === 'column' ? `"${formatName(name, 30)}"` : `the ${label.toLowerCase()}`,
    ),
    5,
  );
}

/** A slice of rows, by its least and largest value as written. */
export function sliceLabel(least: string, most: string): string {
  return least === most ? least : `${least} to ${most}`;
}

/** The part of a hidden group's rule that asks for one of some levels. */
export function levelsRule(column: string, levels: string[]): string {
  return levels.length === 1 ? `${column} = ${levels[0]}` : `${column} in (${levels.join(', ')})`;
}

/** The part that asks for a range: from one limit, below another, or both. */
export function rangeRule(column: string, from?: string, below?: string): string {
  if (below === undefined) return `${column} ≥ ${from}`;
  return `${from === undefined ? '' : `${from} ≤ `}${column} < ${below}`;
}

export function wholeRule(parts: string[]): string {
  return parts.join(' and ');
}
