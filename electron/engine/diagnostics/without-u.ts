import type { Sample } from '../calibration/balancing';
import { type Evaluation, thresholdsFor } from '../methods/evaluate';
import { methodOf } from '../methods/methods';
import { withoutU } from '../methods/predict';
import type { Runtime } from '../runtime';
import { gather, type Rows } from '../stats/rows';
import { meanAt } from '../stats/summaries';
import { taskOf } from '../tasks/tasks';

/** The scores with no u. A sample is made afresh whenever a setting that the score reads has changed. */
const known = new WeakMap<Sample, Float64Array>();

/** The mean width or set size of the same model, balance and rows when u is 1. `heldOut` are the outputs of the `scored` rows. */
export async function sizeWithoutU(
  { calibration, analysis, batch, predictions, counted }: Evaluation,
  heldOut: object,
  y: Float64Array,
  scored: Rows,
  runtime: Runtime,
): Promise<number | null | undefined> {
  const task = taskOf(analysis);
  if (!task.sizes || analysis.u.kind === 'none' || analysis.surrogate) return undefined;
  runtime.releaseMemory();
  runtime.progress('Comparing with no u', 0);
  const scores =
    known.get(calibration.sample) ?? task.score(withoutU(heldOut, scored.length), gather(y, scored), analysis);
  known.set(calibration.sample, scores);
  const sample = { ...calibration.sample, scores };
  const balancing = thresholdsFor({ ...calibration, sample }, batch.grouping, analysis, runtime);
  runtime.releaseMemory();
  runtime.progress('Answering with no u', 0);
  const [answers] = await methodOf(analysis).answer(
    { ...predictions, ignoreU: true },
    batch.cells,
    [balancing],
    analysis,
    runtime,
  );
  const size = meanAt(task.sizes(answers), counted);
  return Number.isFinite(size) ? size : null;
}
