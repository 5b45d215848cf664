import type { RunResult } from '../results/plots';
import { bandChart } from './band';
import type { Chart } from './chart';
import { difficultyChart } from './difficulty';
import { flagRateChart } from './flag-rates';
import { scoreChart } from './scores';
import { decisionChart, setSizeChart } from './shares';
import { coverageByPredictionChart, coverageBySizeChart } from './slices';
import type { ChartTheme } from './theme';
import { widthChart } from './widths';

/** The charts of a run's intervals, sets or scores: those that it has data for, in reading order. */
export function resultCharts({ summary, plots: { band, difficulty, scores } }: RunResult, theme: ChartTheme): Chart[] {
  return [
    band && bandChart({ band, analysis: summary.analysis }, theme),
    scores && scoreChart(scores, summary.analysis, theme),
    flagRateChart(summary, theme),
    widthChart(summary, theme),
    setSizeChart(summary, theme),
    decisionChart(summary, theme),
    coverageBySizeChart(summary, theme),
    coverageByPredictionChart(summary, theme),
    difficulty && difficultyChart(difficulty, theme),
  ].filter((chart) => chart !== undefined);
}
