import type { Analysis } from '#shared/analysis/schema';
import type { Answered } from '../../audit/answered';
import { balancedColumns, membershipsOf, patternsOf, type Sample } from '../../calibration/balancing';
import { clippedLogit, expit, fitLine } from '../../stats/logistic-line';
import { type ScoreTable, scoreTableOf } from '../../stats/score-table';
import { sharedFloats } from '../../stats/shared-arrays';
import { vennAbers } from '../../stats/venn-abers';
import type { RiskFlags } from './flags';
import { scaleOf, type ScoreScale } from './scale';

type Recalibrator = (table: ScoreTable, scale: ScoreScale) => ((score: number) => number) | undefined;

/** Each gives a way from a score to a risk, or nothing if the rows allow none. */
const RECALIBRATORS: Record<NonNullable<Analysis['recalibrate']>, Recalibrator> = {
  logistic(table, { riskOf }) {
    const predictor = (score: number): number => (riskOf ? clippedLogit(riskOf(score)) : score);
    const line = fitLine({ ...table, x: table.scores.map(predictor) });
    return line && ((score) => expit(line.intercept + line.slope * predictor(score)));
  },
  'venn-abers': (table) => (table.scores.length > 0 ? vennAbers(table) : undefined),
};

const lastRisks = new WeakMap<Float64Array, { sample: Sample; key: string; risks: Float64Array }>();

/** `cp_risk`, learned from the calibration rows: cell by cell under `groups`. NaN where those rows allow no fit. */
export function recalibratedRisks({
  analysis,
  calibration: { sample },
  batch,
  answers,
}: Answered<RiskFlags>): Float64Array | undefined {
  if (!analysis.recalibrate) return undefined;
  const columns = analysis.balance === 'groups' ? balancedColumns(analysis) : [];
  const key = `${analysis.recalibrate} ${columns}`;
  const last = lastRisks.get(answers.scores);
  if (last?.sample === sample && last.key === key) return last.risks;

  const { patterns, patternOf } = patternsOf(batch.grouping, columns);
  const recalibrator = RECALIBRATORS[analysis.recalibrate];
  const maps = membershipsOf(sample, patternOf, patterns.length, 1).map((members) =>
    recalibrator(
      scoreTableOf(sample.scores, members, (place) => sample.classes![place] === 1),
      scaleOf(analysis),
    ),
  );
  const risks = sharedFloats(answers.scores.length);
  for (let i = 0; i < risks.length; i++) risks[i] = maps[patternOf[batch.cells[i]]]?.(answers.scores[i]) ?? NaN;
  lastRisks.set(answers.scores, { sample, key, risks });
  return risks;
}
