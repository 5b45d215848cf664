import type { DifficultyPlot } from '#shared/results/plots';
import { binCount, MOST_POINTS } from '../../audit/along';
import type { Answered } from '../../audit/answered';
import { equalEdges, tallyBins } from '../../audit/slices';
import { type Scale, SCALES } from '../../data/transform';
import { thinned } from '../../stats/random';
import { remembered } from '../../stats/remembered';
import { allRows, gather, type Rows } from '../../stats/rows';
import { rankCorrelation } from '../../stats/summaries';
import type { Intervals } from './intervals';

/** Enough rows to pin a binned curve down. */
const MOST_ROWS = 10_000;

/** The errors against u, to show whether u knows which rows are hard. */
export function difficultyPlot({ answers, batch, analysis, counted }: Answered<Intervals>): DifficultyPlot | undefined {
  if (analysis.u.kind === 'none') return undefined;
  return plotOf(answers.prediction, answers.u, batch.y, counted, SCALES[analysis.transform]);
}

const plotOf = remembered(
  (
    prediction: Float64Array,
    everyU: Float64Array,
    y: Float64Array,
    counted: Rows,
    { forward, least }: Scale,
  ): DifficultyPlot => {
    const places = thinned(counted, MOST_ROWS).filter((place) => y[place] > least);
    const u = gather(everyU, places);
    const residuals = Float64Array.from(places, (place) => Math.abs(forward(y[place]) - forward(prediction[place])));
    const all = allRows(places.length);
    const bins = tallyBins(u, all, equalEdges(u, all, binCount(all.length)), new Uint8Array(all.length), [
      u,
      residuals,
    ]);
    return {
      bins: bins.map(({ rows, sums }) => ({ u: sums[0] / rows, meanResidual: sums[1] / rows, rows })),
      points: Array.from(thinned(all, MOST_POINTS), (i) => ({ u: u[i], residual: residuals[i] })),
      correlation: rankCorrelation(u, residuals),
      rows: places.length,
    };
  },
);
