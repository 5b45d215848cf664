import { needsFeatures } from '#shared/analysis/needs-fit';
import { SCALES } from '../data/transform';
import type { Training } from '../data/inputs';
import { sharedFloats } from '../stats/shared-arrays';
import { learnEncoding, type Encoding } from '../data/encoding';
import type { Rows } from '../stats/rows';
import type { BoundAnalysis } from '../data/bind';
import type { Cohort } from '../data/cohort';
import { readInputs } from '../tasks/read-inputs';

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
