import type { Evidence, Query } from '../difficulty/evidence';
import { defaultFloor, raiseToFloor } from '../difficulty/floor';
import { scaleJob } from '../difficulty/likelihood';
import { predictResiduals } from '../difficulty/residual-trees';
import { quantilesInPlace } from '../maths/select';
import { heldRows } from '../models/held-out-parts';
import { fitAndTry, predictModel, type FittedModel } from '../models/model';
import type { Runtime } from '../runtime';
import { gather } from '../table/rows';

/** The prediction plus σ(x) times two quantiles of the residuals over σ. All rows inform both, so they are steady. */
interface ScaledEnds {
  kind: 'scaled';
  /** Absent when there were no errors to learn it from. */
  scale?: FittedModel;
  floor: number;
  low: number;
  high: number;
}

/** Where the two ends of a band come from. */
export type Ends = { kind: 'supplied' } | { kind: 'quantiles'; low: FittedModel; high: FittedModel } | ScaledEnds;

export async function fitScaledEnds(
  evidence: Evidence,
  levels: [number, number],
  runtime: Runtime,
): Promise<ScaledEnds> {
  if (evidence.errors.rows.length < 2) return { kind: 'scaled', floor: 1, low: 0, high: 0 };
  const job = scaleJob(evidence);
  const { fitted, outputs: sigma } = await fitAndTry(job, runtime);
  const floor = defaultFloor(sigma);
  const standardised = gather(job.examples.y, heldRows(job)).map((residual, i) => residual / Math.max(sigma[i], floor));
  const [low, high] = quantilesInPlace(standardised, levels);
  return { kind: 'scaled', scale: fitted, floor, low, high };
}

/** The two ends for each row, in either order. */
export function predictEnds(ends: Ends, query: Query): [Float64Array, Float64Array] {
  const { inputs, rows, prediction } = query;
  switch (ends.kind) {
    case 'supplied':
      return [gather(inputs.lower!, rows), gather(inputs.upper!, rows)];
    case 'quantiles':
      return [predictModel(ends.low, inputs.features, rows), predictModel(ends.high, inputs.features, rows)];
    case 'scaled': {
      const sigma = raiseToFloor(
        ends.scale ? predictResiduals(ends.scale, query) : new Float64Array(rows.length),
        ends.floor,
      );
      return [prediction.map((f, i) => f + ends.low * sigma[i]), prediction.map((f, i) => f + ends.high * sigma[i])];
    }
  }
}
