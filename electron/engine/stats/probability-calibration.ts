import type { Range } from '#shared/results/figures';
import type { CalibrationFigures, Estimate, Miscalibration } from '#shared/results/risk';
import { clopperPearson } from './coverage-tests';
import { clippedLogit, fitIntercept, fitLine } from './logistic-line';
import { waldEstimate, Z, zFor } from './proportions';
import type { ScoreTable } from './score-table';

export const NO_CALIBRATION_FIGURES: CalibrationFigures = {
  meanRisk: null,
  brier: null,
  prevalenceBrier: null,
  observedOverExpected: null,
  calibrationIntercept: null,
  calibrationSlope: null,
};

function brierOf({ events, nonEvents, eventCount, nonEventCount }: ScoreTable, risks: Float64Array): Estimate {
  const rows = eventCount + nonEventCount;
  let [mean, squares] = [0, 0];
  for (let i = 0; i < risks.length; i++)
    mean += (events[i] * (1 - risks[i]) ** 2 + nonEvents[i] * risks[i] ** 2) / rows;
  for (let i = 0; i < risks.length; i++)
    squares += events[i] * ((1 - risks[i]) ** 2 - mean) ** 2 + nonEvents[i] * (risks[i] ** 2 - mean) ** 2;
  return waldEstimate(mean, Math.sqrt(squares / (rows - 1) / rows));
}

/** How true the `risks` are, one for each of the table's scores and ascending as they do. */
export function calibrationFigures(table: ScoreTable, risks: Float64Array): CalibrationFigures {
  const { events, nonEvents, eventCount, nonEventCount } = table;
  const rows = eventCount + nonEventCount;
  if (rows === 0) return NO_CALIBRATION_FIGURES;
  const meanRisk = risks.reduce((sum, risk, i) => sum + risk * (events[i] + nonEvents[i]), 0) / rows;
  const prevalence = eventCount / rows;
  const [low, high] = clopperPearson(eventCount, rows);
  const data = { ...table, x: risks.map(clippedLogit) };
  const [shifted, line] = [fitIntercept(data), fitLine(data)];
  return {
    meanRisk,
    brier: brierOf(table, risks),
    prevalenceBrier: prevalence * (1 - prevalence),
    observedOverExpected: meanRisk > 0 ? { value: prevalence / meanRisk, ci: [low / meanRisk, high / meanRisk] } : null,
    calibrationIntercept: shifted ? waldEstimate(shifted.intercept, shifted.interceptError) : null,
    calibrationSlope: line ? waldEstimate(line.slope, line.slopeError) : null,
  };
}

/** Observed over expected, and the calibration slope, count as true within these. */
export const TRUE_ENOUGH: Range = [0.8, 1.25];

/** Whether either figure lies wholly outside `TRUE_ENOUGH`, at the level that Bonferroni gives one of `groups`. */
export function miscalibrationOf(
  {
    events,
    rows,
    meanRisk,
    calibrationSlope: slope,
  }: Pick<CalibrationFigures, 'meanRisk' | 'calibrationSlope'> & { events: number; rows: number },
  groups: number,
): Miscalibration | undefined {
  if (meanRisk === null) return undefined;
  const [least, most] = TRUE_ENOUGH;
  const tail = 0.025 / groups;
  const [low, high] = clopperPearson(events, rows, tail);
  if (low > most * meanRisk) return 'too-low';
  if (high < least * meanRisk) return 'too-high';
  if (!slope?.ci) return undefined;
  const half = ((slope.ci[1] - slope.value) / Z) * zFor(tail);
  if (slope.value + half < least) return 'too-extreme';
  return slope.value - half > most ? 'too-flat' : undefined;
}
