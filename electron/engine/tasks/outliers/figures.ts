import type { OutlierFigures } from '#shared/results/figures';
import type { Flags } from './flags';
import { ratio, sumAt } from '../../stats/summaries';
import type { Rows } from '../../stats/rows';
import { clopperPearson } from '../../stats/coverage-tests';

/**
 * `clean` are bounded rows; `known` are all known outliers, since one that can't be flagged is still missed. Test rows
 * hold every known outlier but only some clean rows, so precision is taken at the file's own `prevalence`.
 */
export function outlierFigures({ flagged }: Flags, clean: Rows, known: Rows, prevalence: number): OutlierFigures {
  const falseAlarms = sumAt(flagged, clean);
  const caught = sumAt(flagged, known);
  const falseAlarmRate = ratio(falseAlarms, clean.length);
  const recall = ratio(caught, known.length);
  const measured = recall !== null && falseAlarmRate !== null;
  return {
    falseAlarms,
    falseAlarmRate,
    knownOutliers: known.length,
    caught,
    recall,
    recallCi: recall === null ? null : clopperPearson(caught, known.length),
    precision: measured ? ratio(prevalence * recall, prevalence * recall + (1 - prevalence) * falseAlarmRate) : null,
  };
}
