import type { OutlierFigures } from '#shared/results/figures';
import type { Answered } from '../../audit/answered';
import type { FigureReader } from '../../audit/audit';
import { countByCell, totalOver } from '../../data/grouping';
import { clopperPearson } from '../../stats/coverage-tests';
import type { Rows } from '../../stats/rows';
import { ratio, sumAt } from '../../stats/summaries';
import type { Flags } from './flags';

/**
 * `clean` are bounded rows; `known` are all known outliers, since one that can't be flagged is still missed. Test rows
 * hold every known outlier but only some clean rows, so precision is taken at the file's own `prevalence`.
 */
function outlierFigures({ flagged }: Flags, clean: Rows, known: Rows, prevalence: number): OutlierFigures {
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

export function flagFigureReader({ answers, batch }: Answered<Flags>): FigureReader {
  const { grouping, labelled, y } = batch;
  const rows = countByCell(grouping, labelled.rows);
  const outliers = countByCell(
    grouping,
    labelled.rows.filter((row) => labelled.y[row] === 1),
  );
  return ({ cells, places }, clean) => {
    const known = places.filter((place) => y[place] === 1);
    return outlierFigures(answers, clean, known, ratio(totalOver(cells, outliers), totalOver(cells, rows)) ?? 0);
  };
}
