import type { BandPlot, DifficultyPlot, Plots, ScorePlot } from '#shared/results/plots';
import { allowing, asIs } from './allow-list';
import { auditedRows, calibrationRows, type Disclosure, newRows, shownSlices, testRows } from './disclosure';
import { shownAgreement } from './model-figures';
import { shownRiskPlot } from './risk-curves';

const band = allowing<BandPlot, Disclosure>({
  column: asIs,
  axis: asIs,
  bins: (bins, disclosure) => shownSlices(bins, (bin) => bin.testRows, disclosure),
  points: () => [],
  rows: asIs,
  missing: () => undefined,
  omitted: () => undefined,
});

const difficulty = allowing<DifficultyPlot, Disclosure>({
  bins: (bins, disclosure) => shownSlices(bins, (bin) => bin.rows, disclosure),
  points: () => [],
  correlation: asIs,
  rows: asIs,
});

const scores = allowing<ScorePlot, Disclosure>({
  edges: asIs,
  series: (series, disclosure) =>
    series.filter(
      ({ name, counts }) =>
        counts.reduce((sum, count) => sum + count, 0) >= disclosure.minCell &&
        !(name === 'calibration' && calibrationRows(disclosure)) &&
        !(name === 'clean' && auditedRows(disclosure)) &&
        !(name === 'new' && newRows(disclosure)),
    ),
  thresholds: (thresholds, { figures }) => thresholds.filter(figures.showsThreshold),
});

/** Every plot of the report, and what may be published of it. */
export const shownPlots = allowing<Plots, Disclosure>({
  band: (plot, disclosure) => {
    const { column } = plot;
    const alongWithheld = column !== null && disclosure.figures.withheld.some(({ by }) => Object.hasOwn(by, column));
    const shown = band(plot, disclosure);
    return alongWithheld || shown.bins.length === 0 ? undefined : shown;
  },
  difficulty: (plot, disclosure) => {
    const shown = difficulty(plot, disclosure);
    return testRows(disclosure) || shown.bins.length === 0 ? undefined : shown;
  },
  agreement: shownAgreement,
  scores,
  risk: shownRiskPlot,
});
