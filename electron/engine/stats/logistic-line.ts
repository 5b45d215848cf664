import type { ScoreTable } from './score-table';

/** Probabilities are kept this far from 0 and 1, where the logit is infinite. */
const CLIP = 1e-6;
const MOST_STEPS = 100;
const MOST_HALVINGS = 40;
/** A step that would move no row's logit by more than this is the last. */
const SETTLED = 1e-10;

export const logit = (p: number): number => Math.log(p / (1 - p));
export const expit = (x: number): number => 1 / (1 + Math.exp(-x));
export const clippedLogit = (p: number): number => logit(Math.min(1 - CLIP, Math.max(CLIP, p)));

/** Events and non-events at ascending values of one predictor. */
export interface Binomials extends Omit<ScoreTable, 'scores'> {
  x: Float64Array;
}

/** logit P(event) = intercept + slope · x, by maximum likelihood, with standard errors. */
export interface LogisticLine {
  intercept: number;
  slope: number;
  interceptError: number;
  slopeError: number;
}

/** The gradient of the log-likelihood in the level at `centre` and in the slope, and its negated Hessian. */
function derivatives({ x, events, nonEvents }: Binomials, centre: number, level: number, slope: number): number[] {
  let [g0, g1, h00, h01, h11] = [0, 0, 0, 0, 0];
  for (let i = 0; i < x.length; i++) {
    const distance = x[i] - centre;
    const rows = events[i] + nonEvents[i];
    const p = expit(level + slope * distance);
    const residual = events[i] - rows * p;
    const weight = rows * p * (1 - p);
    g0 += residual;
    g1 += residual * distance;
    h00 += weight;
    h01 += weight * distance;
    h11 += weight * distance * distance;
  }
  return [g0, g1, h00, h01, h11];
}

/** Newton's method, halving any step that overshoots far. With `fixedSlope`, only the intercept is fitted. */
function maximise(data: Binomials, fixedSlope?: number): LogisticLine | undefined {
  const { x, events, nonEvents, eventCount, nonEventCount } = data;
  // Centring keeps the digits of a score that lies far from 0.
  let centre = 0;
  for (let i = 0; i < x.length; i++) centre += (x[i] * (events[i] + nonEvents[i])) / (eventCount + nonEventCount);
  const span = x[x.length - 1] - x[0];
  let [level, slope] = [Math.log(eventCount / nonEventCount), fixedSlope ?? 0];
  let here = derivatives(data, centre, level, slope);
  for (let step = 0; step < MOST_STEPS; step++) {
    const [g0, g1, h00, h01, h11] = here;
    const determinant = h00 * h11 - h01 * h01;
    const isFree = fixedSlope === undefined;
    let [dLevel, dSlope] = isFree
      ? [(h11 * g0 - h01 * g1) / determinant, (h00 * g1 - h01 * g0) / determinant]
      : [g0 / h00, 0];
    if (Math.abs(dLevel) + Math.abs(dSlope) * span < SETTLED) {
      const variance = isFree ? (h11 + 2 * centre * h01 + centre * centre * h00) / determinant : 1 / h00;
      const slopeError = isFree ? Math.sqrt(h00 / determinant) : 0;
      return {
        intercept: level + dLevel - (slope + dSlope) * centre,
        slope: slope + dSlope,
        interceptError: Math.sqrt(variance),
        slopeError,
      };
    }
    for (let halvings = 0; ; halvings++, dLevel /= 2, dSlope /= 2) {
      if (halvings === MOST_HALVINGS) return undefined;
      here = derivatives(data, centre, level + dLevel, slope + dSlope);
      // The likelihood is concave: unless it falls much more slowly at the end than it rose at the start, step less.
      if (here[0] * dLevel + here[1] * dSlope > -0.5 * (g0 * dLevel + g1 * dSlope) && here[2] > 0) break;
    }
    [level, slope] = [level + dLevel, slope + dSlope];
  }
  return undefined;
}

/** Whether some value of x parts the events from the non-events, so that the best slope is infinite or anything. */
function isSeparated({ x, events, nonEvents }: Binomials): boolean {
  const spanOf = (counts: Int32Array): number[] => [x[counts.findIndex(Boolean)], x[counts.findLastIndex(Boolean)]];
  const [[eventLow, eventHigh], [otherLow, otherHigh]] = [spanOf(events), spanOf(nonEvents)];
  return !(eventLow < otherHigh && otherLow < eventHigh);
}

/** Undefined when there is no finite fit. */
export function fitLine(data: Binomials): LogisticLine | undefined {
  return isSeparated(data) ? undefined : maximise(data);
}

/** The intercept alone, with x as an offset. Undefined without both outcomes. */
export function fitIntercept(data: Binomials): LogisticLine | undefined {
  return data.eventCount > 0 && data.nonEventCount > 0 ? maximise(data, 1) : undefined;
}
