import { needsFeatures } from '#shared/analysis/needs-fit';
import { SCALES } from '../conformal/transform';
import type { Training } from '../fit/inputs';
import { sharedFloats } from '../maths/shared-arrays';
import { learnEncoding, type Encoding } from '../table/encoding';
import type { Rows } from '../table/rows';
import type { BoundAnalysis } from './bind';
import type { Cohort } from './cohort';
import { readInputs } from './read-inputs';

/** What fitting is given. It sees the outcomes of `rows` and of no others, so a leak can't be written by accident. */
export function trainingOf(cohort: Cohort, rows: Rows, analysis: BoundAnalysis): [Training, Encoding[]] {
  const { table, included, classes, units } = cohort;
  const encodings = needsFeatures(analysis) ? analysis.features.map((name) => learnEncoding(table, name, rows)) : [];
  const { forward } = SCALES[analysis.transform];
  // With no rows the array is empty, and still gives no outcome.
  const y = sharedFloats(rows.length > 0 ? table.rows : 0).fill(NaN);
  for (const row of rows) y[row] = forward(cohort.y[row]);
  const inputs = readInputs(table, included, analysis, encodings);
  return [{ ...inputs, y, classCount: classes?.length ?? 0, units: units?.codes }, encodings];
}
