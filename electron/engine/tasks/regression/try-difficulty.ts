import type { DifficultyOf } from '#shared/analysis/difficulty';
import { errorsOf, residualExamples, type TrainingErrors } from '../../difficulty/training-errors';
import { defaultFloor, raiseToFloor } from '../../difficulty/floor';
import { scaleJob } from '../../difficulty/likelihood';
import { rangeJobs } from '../../difficulty/quantile-range';
import { fitWindow, measureWindow } from '../../difficulty/window';
import { heldOutParts, heldPlaces, type Part } from '../../learners/held-out-parts';
import { tryModel } from '../../learners/model';
import type { Runtime, ParallelTask } from '../../runtime';
import { gather, gatherInts } from '../../stats/rows';

export type RacedDifficulty = DifficultyOf<'likelihood' | 'quantile-range' | 'window'>;

function heldWindows(u: DifficultyOf<'window'>, evidence: TrainingErrors, parts: Part[]): Float64Array {
  const { training, errors } = evidence;
  const windows = parts.flatMap(({ kept, held }) => {
    const seen = errorsOf(training.y, gatherInts(errors.rows, kept), gather(errors.prediction, kept));
    const query = {
      inputs: training,
      rows: gatherInts(errors.rows, held),
      prediction: gather(errors.prediction, held),
    };
    return [...measureWindow(fitWindow(u, { ...evidence, errors: seen }), query)];
  });
  return Float64Array.from(windows);
}

async function heldValues(
  u: RacedDifficulty,
  evidence: TrainingErrors,
  parts: Part[],
  runtime: Runtime,
): Promise<Float64Array> {
  if (u.kind === 'window') return heldWindows(u, evidence, parts);
  if (u.kind === 'likelihood') return (await tryModel(scaleJob(evidence), runtime)).outputs;
  const [lowJob, highJob] = rangeJobs(evidence);
  const low = await tryModel(lowJob, runtime);
  const high = await tryModel(highJob, runtime);
  return high.outputs.map((value, i) => Math.abs(value - low.outputs[i]));
}

/** The floored u of each row of the errors, from a fit that did not see its error. They must be few enough to hold all. */
export const tryDifficultyTask: ParallelTask<{ u: RacedDifficulty; evidence: TrainingErrors }, Float64Array> = {
  name: 'try-difficulty',
  async run({ u, evidence }, runtime) {
    const parts = heldOutParts({ ...residualExamples(evidence), seed: evidence.seed });
    const held = await heldValues(u, evidence, parts, runtime);
    const values = new Float64Array(evidence.errors.rows.length);
    heldPlaces(parts).forEach((place, i) => (values[place] = held[i]));
    return raiseToFloor(values, u.floor ?? defaultFloor(values));
  },
};
