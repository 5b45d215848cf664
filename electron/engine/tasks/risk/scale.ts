import type { ModelOf } from '#shared/analysis/model';
import type { Analysis } from '#shared/analysis/schema';
import { refuse } from '#shared/problem';
import { placeOfCell, useNumbers } from '../../data/columns';
import type { Inputs } from '../../data/inputs';
import type { Table } from '../../data/table';
import type { Rows } from '../../stats/rows';
import { sharedFloats } from '../../stats/shared-arrays';

/**
 * Inside the task a larger score is always riskier. A reversed column is negated, which loses no digit, so a cut-off
 * goes back to the file's own scale exactly.
 */
export interface ScoreScale {
  /** Multiplies a value on the file's scale into a score, and back. */
  sign: 1 | -1;
  /** The probability of the event that a score stands for. Absent if it is no probability. */
  riskOf?(score: number): number;
  /** The value on the file's scale that stands for a certainty. */
  whole: number;
}

export function scaleOf({ model }: Pick<Analysis, 'model'>): ScoreScale {
  if (model.kind !== 'supplied') return { sign: 1, whole: 1, riskOf: (score) => score };
  const sign = model.reversed ? -1 : 1;
  const whole = model.percentages ? 100 : 1;
  if (model.score) return { sign, whole };
  return { sign, whole, riskOf: model.reversed ? (score) => 1 + score / whole : (score) => score / whole };
}

/** A score on the file's scale, or the other way. Adding 0 turns −0 into 0. */
export const flipped = (value: number, { sign }: ScoreScale): number => sign * value + 0;

export function readScores(table: Table, rows: Rows, model: ModelOf<'supplied'>): Partial<Inputs> {
  const { sign, whole, riskOf } = scaleOf({ model });
  const [key, name = ''] = riskOf ? ['model.prediction', model.prediction] : ['model.score', model.score];
  const { values } = useNumbers(table, name, key);
  const row = riskOf && rows.find((at) => !(values[at] >= 0 && values[at] <= whole));
  if (row !== undefined) {
    const fitsPercent = rows.every((at) => values[at] >= 0 && values[at] <= 100);
    refuse(
      'not-a-probability/risk',
      { value: values[row], model, fitsPercent },
      { key, ...placeOfCell(table, row, name) },
    );
  }
  if (sign === 1) return { score: values };
  const score = sharedFloats(values.length);
  for (let at = 0; at < score.length; at++) score[at] = -values[at];
  return { score };
}
