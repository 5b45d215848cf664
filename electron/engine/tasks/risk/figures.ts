import {
  type CutoffFigures,
  DECISIONS,
  type Estimate,
  GAP_METRICS,
  type GapMetric,
  type RiskFigures,
} from '#shared/results/risk';
import type { Answered } from '../../audit/answered';
import type { FigureReader } from '../../audit/audit';
import { kaplanMeierRisk } from '../../stats/kaplan-meier';
import { calibrationFigures } from '../../stats/probability-calibration';
import { proportion } from '../../stats/proportions';
import { joinRows, placesByKey, type Rows } from '../../stats/rows';
import { scoreTableOf } from '../../stats/score-table';
import { accuraciesOf } from './accuracy';
import { type Confusion, confusionReader, SHARES, tableReader } from './counts';
import { readEvents } from './event';
import { decisionAt, type RiskFlags, type Side } from './flags';
import { timesOf } from './outcome';
import { recalibratedRisks } from './recalibrate';

const NO_CUTOFF: CutoffFigures = {
  tp: null,
  fp: null,
  fn: null,
  tn: null,
  flagRate: null,
  sensitivity: null,
  specificity: null,
  ppv: null,
  npv: null,
};

function cutoffFigures(counts: Confusion): CutoffFigures {
  const rates = GAP_METRICS.map((metric) => [metric, proportion(SHARES[metric](counts))]);
  return { ...counts, ...(Object.fromEntries(rates) as Record<GapMetric, Estimate | null>) };
}

function decisionCounts(main: Side, ruleIn: Side, y: Float64Array, places: Rows): RiskFigures['decisions'] {
  const counts = DECISIONS.map(() => ({ rows: 0, events: 0 }));
  for (const place of places) {
    const own = counts[decisionAt(main, ruleIn, place)];
    own.rows++;
    own.events += y[place];
  }
  return { 'rule-out': counts[0], refer: counts[1], 'rule-in': counts[2] };
}

/** Leaving lost rows out overstates the risk, so it is also estimated from every row of the cells, for as long as seen. */
function survivalReader({ analysis, batch }: Answered): ((cells: number[]) => Estimate | null) | undefined {
  const { horizon } = analysis;
  const { table, grouping, filtered } = batch;
  if (horizon?.earlyExit !== 'lost' || batch.labelled.rows.length === 0) return undefined;
  const [events, times] = [readEvents(table, analysis), timesOf(table, horizon.column)];
  const cellOf = grouping.cellOf.map((cell, row) => (filtered.kept[row] && !Number.isNaN(events[row]) ? cell : -1));
  const rowsOfCell = placesByKey(cellOf, grouping.cells.length);
  return (cells) => {
    const rows = joinRows(cells.map((cell) => rowsOfCell[cell]));
    return kaplanMeierRisk(
      scoreTableOf(times, rows, (row) => events[row] === 1),
      horizon.within,
    );
  };
}

export function riskFigureReader(answered: Answered<RiskFlags>): FigureReader {
  const { main, ruleIn } = answered.answers;
  const { y } = answered.batch;
  const accuracies = accuraciesOf(answered);
  const risks = recalibratedRisks(answered);
  const confusionIn = main && confusionReader(main.flagged, answered.batch);
  const mendedIn = risks && tableReader(risks, answered.batch);
  const survivalIn = survivalReader(answered);
  return (subset) => {
    // A weak group that nobody named is made of the promised rows alone, so it has no figures on all rows.
    if (subset.isPartial) return {};
    const { places, cells } = subset;
    const { curve: _drawn, ...accuracy } = accuracies.of(subset);
    const mended = mendedIn?.(cells);
    return {
      risk: {
        ...accuracy,
        ...(confusionIn ? cutoffFigures(confusionIn(cells)) : NO_CUTOFF),
        ...(main && ruleIn && { decisions: decisionCounts(main, ruleIn, y, places) }),
        ...(mended && { recalibrated: calibrationFigures(mended, mended.scores) }),
        ...(survivalIn && { kaplanMeierRisk: survivalIn(cells) }),
      },
    };
  };
}
