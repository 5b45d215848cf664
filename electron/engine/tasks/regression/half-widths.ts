import { FITTING_U, type TrainingErrors, type Query } from '../../difficulty/training-errors';
import { defaultFloor } from '../../difficulty/floor';
import { scaleJob } from '../../difficulty/likelihood';
import { predictResiduals } from '../../difficulty/residual-trees';
import { heldRows } from '../../learners/held-out-parts';
import type { Job } from '../../learners/job';
import { fitAndTryTask, type FittedModel } from '../../learners/model';
import type { Runtime } from '../../runtime';
import { gather } from '../../stats/rows';
import { endsAt, type Limits, type Powers, tunePowers } from './half-width-powers';
import { fifthsOf, type TriedBand } from './tried-band';

/** A factor enters as its logarithm, less that logarithm's mean on train rows. */
interface Factor {
  floor: number;
  meanLog: number;
}

interface HalfWidthModel {
  /** Its square is the mean error on this side of the prediction. */
  scale: FittedModel;
  factors: Factor[];
  powers: Powers;
}

/**
 * The two ends of an average of models. Each lies its own half-width from the prediction. A half-width is a product of
 * powers of three factors: the mean error on that side, the members' disagreement, and the prediction's height above
 * `origin`.
 */
export interface HalfWidths {
  kind: 'half-widths';
  /** Below the prediction, then above it. */
  sides: HalfWidthModel[];
  /** The first percentile of the target. */
  origin: number;
  limits: Limits;
}

function factorsOf(
  scale: Float64Array,
  prediction: Float64Array,
  members: Float64Array[],
  origin: number,
): Float64Array[] {
  const disagreement = new Float64Array(prediction.length);
  for (const member of members) {
    for (let i = 0; i < member.length; i++) disagreement[i] += (member[i] - prediction[i]) ** 2;
  }
  return [scale.map((root) => root * root), disagreement.map(Math.sqrt), prediction.map((value) => value - origin)];
}

function logsOf(values: Float64Array, { floor, meanLog }: Factor): Float64Array {
  return values.map((value) => Math.log(Math.max(value, floor)) - meanLog);
}

function fitFactor(values: Float64Array): Factor {
  const floor = defaultFloor(values);
  return { floor, meanLog: logsOf(values, { floor, meanLog: 0 }).reduce((sum, log) => sum + log) / values.length };
}

/** An extreme at which many rows pile up is taken for a hard limit, as is 0 when no value is below it. */
function limitsOf(sorted: Float64Array): Limits {
  const pile = Math.max(2, Math.floor(sorted.length / 100));
  const [least, most] = [sorted[0], sorted[sorted.length - 1]];
  return {
    ...(least >= 0 && { least: 0 }),
    ...(sorted[pile] === least && { least }),
    ...(sorted[sorted.length - 1 - pile] === most && { most }),
  };
}

/**
 * Fits the mean error on one side. The Gaussian σ of the errors' square roots is the root of their mean, which heavy
 * tails disturb far less than the σ of the errors themselves.
 */
function sideJob(job: Job, sign: number): Job {
  const y = job.examples.y.map((residual) => Math.sqrt(Math.max(0, sign * residual)));
  return { ...job, examples: { ...job.examples, y } };
}

/** Needs the errors of at least two units. Also gives the band on train rows, from models that did not see them. */
export async function fitHalfWidths(
  data: TrainingErrors,
  lowerTail: number | undefined,
  runtime: Runtime,
): Promise<{ halfWidths: HalfWidths; tried: TriedBand }> {
  const { training, errors, alpha } = data;
  const job = scaleJob(data);
  const scales = await runtime.map(fitAndTryTask, [sideJob(job, -1), sideJob(job, 1)], FITTING_U);
  const places = heldRows(job);
  const targets = gather(training.y, errors.rows);
  const y = gather(targets, places);
  const prediction = gather(errors.prediction, places);
  const members = (errors.members ?? []).map((member) => gather(member, places));
  const limits = limitsOf(targets.sort());
  const origin = targets[Math.floor(targets.length / 100)];
  const values = scales.map(({ outputs }) => factorsOf(outputs, prediction, members, origin));
  const factors = values.map((own) => own.map(fitFactor));
  const logs = values.map((own, side) => own.map((factor, index) => logsOf(factor, factors[side][index])));
  const fifths = fifthsOf(prediction);
  const powers = tunePowers({ y, prediction, fifths, logs, limits, alpha, lowerTail }, runtime);
  const sides = scales.map(({ fitted }, side) => ({ scale: fitted, factors: factors[side], powers: powers[side] }));
  const [low, high] = powers.map((own, side) => endsAt(side, own, logs[side], prediction, limits));
  return { halfWidths: { kind: 'half-widths', sides, origin, limits }, tried: { y, low, high, fifths } };
}

export function predictHalfWidths(
  { sides, origin, limits }: HalfWidths,
  query: Query,
): { low: Float64Array; high: Float64Array } {
  const { prediction, members = [] } = query;
  const [low, high] = sides.map(({ scale, factors, powers }, side) => {
    const values = factorsOf(predictResiduals(scale, query), prediction, members, origin);
    const logs = values.map((factor, index) => logsOf(factor, factors[index]));
    return endsAt(side, powers, logs, prediction, limits);
  });
  return { low, high };
}
