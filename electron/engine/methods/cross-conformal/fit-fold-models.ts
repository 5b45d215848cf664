import type { ModelOf } from '#shared/analysis/model';
import type { Training } from '../../data/inputs';
import { leaveOneOut } from '../../learners/linear/leave-one-out';
import { requireMemory } from '../../memory';
import type { ParallelTask, Runtime } from '../../runtime';
import { deriveSeed } from '../../stats/random';
import { gatherInts, placesByKey, type Rows } from '../../stats/rows';
import { sharedFloats } from '../../stats/shared-arrays';
import { bytesOf, inSharedMemory } from '../../stats/typed-data';
import type { Band } from '../../tasks/regression/intervals';
import { taskOf } from '../../tasks/tasks';
import type { FitInput, FitSettings, Fitted } from '../method';
import { type FoldModels, mergeOutputs, pointBand } from './fold-models';
import { assignFolds, type Folds } from './folds';

interface FoldInput {
  settings: FitSettings;
  training: Training;
  fitted: Rows;
  foldOf: Int32Array;
  fold: number;
  /** The fold's scored rows. */
  heldOut: Rows;
}

export const fitFoldModel: ParallelTask<FoldInput, { model: unknown; outputs: object }> = {
  name: 'fit-fold-model',
  async run({ settings, training, fitted, foldOf, fold, heldOut }, runtime) {
    const task = taskOf(settings);
    const rows = fitted.filter((row) => foldOf[row] !== fold);
    const model = await task.fit(
      { ...settings, seed: deriveSeed(settings.seed, 'member', fold) },
      training,
      rows,
      runtime,
    );
    return { model, outputs: task.predict(model, training, heldOut) };
  },
};

function fitLinearFolds(
  model: ModelOf<'linear'>,
  training: Training,
  { fitted, scored, foldOf }: Folds,
  runtime: Runtime,
): [FoldModels, Band] {
  const all = leaveOneOut(model, training, fitted, runtime);
  const width = all.design.width + 1;
  const coefficients = sharedFloats(scored.length * width);
  const prediction = sharedFloats(scored.length);
  fitted.forEach((row, place) => {
    const fold = foldOf[row];
    if (fold < 0) return;
    coefficients.set(all.coefficients.subarray(place * width, (place + 1) * width), fold * width);
    prediction[fold] = training.y[row] - all.residuals[place];
  });
  return [{ kind: 'linear-folds', size: scored.length, design: all.design, coefficients }, pointBand(prediction)];
}

/** With more models than this, the first few show what all of them would cost. */
const MANY_MODELS = 100;
const FIRST_FEW = 4;

/** What each fold's fit is given, and the places among the scored rows that it holds out. */
function foldInputs({ settings, training }: FitInput, { fitted, scored, foldOf, count }: Folds): [FoldInput[], Rows[]] {
  const places = placesByKey(gatherInts(foldOf, scored), count);
  const shared = { settings, training, fitted, foldOf };
  return [places.map((own, fold) => ({ ...shared, fold, heldOut: Int32Array.from(own, (i) => scored[i]) })), places];
}

/** About how long fitting every fold's model will take, from timing the first few. */
export async function timeRefits(input: FitInput, runtime: Runtime): Promise<number> {
  const [inputs] = foldInputs(input, assignFolds(input));
  const few = inputs.slice(0, FIRST_FEW);
  // The first fit also pays for compiling the code and starting the threads.
  await runtime.map(fitFoldModel, few.slice(0, 2), 'Timing a few refits');
  const started = runtime.now();
  await runtime.map(fitFoldModel, few, 'Timing a few refits');
  return (((runtime.now() - started) / 1000) * inputs.length) / few.length;
}

async function refitEachFold(input: FitInput, folds: Folds, runtime: Runtime): Promise<[FoldModels, object]> {
  const [inputs, places] = foldInputs(input, folds);
  const size = inputs.length;
  const first = size > MANY_MODELS ? await runtime.map(fitFoldModel, inputs.slice(0, FIRST_FEW), 'Fitting models') : [];
  // Each model is held twice while it moves into shared memory.
  const bytes = (2 * size * bytesOf(first)) / FIRST_FEW;
  requireMemory(bytes, { kind: 'fold-models', count: size }, runtime);
  const fits = first.concat(await runtime.map(fitFoldModel, inputs.slice(first.length), `Fitting ${size} models`));
  const heldOut = mergeOutputs(
    fits.map(({ outputs }) => outputs),
    places,
    folds.scored.length,
  );
  return [{ kind: 'fold-models', size, models: fits.map(({ model }) => model) }, heldOut];
}

/** Fits a model without each fold, and predicts each scored row with the model that did not see it. */
export async function fitFoldModels(input: FitInput, runtime: Runtime): Promise<Fitted> {
  const {
    settings: { model, closedForm },
    training,
  } = input;
  const folds = assignFolds(input);
  const [foldModels, heldOut] =
    model.kind === 'linear' && closedForm
      ? fitLinearFolds(model, training, folds, runtime)
      : await refitEachFold(input, folds, runtime);
  return { predictor: inSharedMemory(foldModels), heldOut, folds: gatherInts(folds.foldOf, folds.scored) };
}
