import type { TaskName } from '#shared/analysis/schema';
import type { Inputs } from '../../data/inputs';
import { type Design, designRows } from '../../learners/design-matrix';
import { type Runtime, stopIfCancelled } from '../../runtime';
import { gatherInts, placesByKey, type Rows } from '../../stats/rows';
import { sharedFloats } from '../../stats/shared-arrays';
import { replaceArrays, type TypedArray, type TypedArrayClass } from '../../stats/typed-data';
import type { Band } from '../../tasks/regression/intervals';
import { taskOf } from '../../tasks/tasks';

/** The models of CV+ or Jackknife+: model i never saw fold i. */
export type FoldModels = FittedFolds | LinearFolds;

export interface FittedFolds {
  kind: 'fold-models';
  size: number;
  /** Each is the task's own kind of model. */
  models: unknown[];
}

/** Linear models that share one design. */
export interface LinearFolds {
  kind: 'linear-folds';
  size: number;
  design: Design;
  /** models × (width + 1), intercept first. */
  coefficients: Float64Array;
}

/** Every fold model's predictions for some rows. */
export interface FoldPredictions {
  /** rows × models; with classes, rows × models × classes. */
  values: Float64Array;
  /** rows × models. Absent when u is 1 throughout. */
  u?: Float64Array;
}

type OneModel = { prediction?: Float64Array; probabilities?: Float64Array; u: Float64Array };

/** The numbers that one fold's model gives for one row: 1, or the number of classes. */
export function valuesPerRow(foldModels: FoldModels): number {
  const [first] = foldModels.kind === 'fold-models' ? (foldModels.models as { classCount?: number }[]) : [];
  return first?.classCount ?? 1;
}

export function predictFolds(
  task: TaskName,
  foldModels: FittedFolds,
  inputs: Inputs,
  rows: Rows,
  runtime: Runtime,
): FoldPredictions {
  const { size, models } = foldModels;
  const width = valuesPerRow(foldModels);
  const values = new Float64Array(rows.length * size * width);
  const u = new Float64Array(rows.length * size);
  models.forEach((model, fold) => {
    stopIfCancelled(runtime);
    const outputs = taskOf({ task }).predict(model, inputs, rows) as OneModel;
    const own = (outputs.probabilities ?? outputs.prediction) as Float64Array;
    for (let i = 0; i < rows.length; i++) {
      for (let c = 0; c < width; c++) values[(i * size + fold) * width + c] = own[i * width + c];
      u[i * size + fold] = outputs.u[i];
    }
  });
  return u.every((value) => value === 1) ? { values } : { values, u };
}

/** Several models' outputs as one: `places[fold]` are where the rows of `parts[fold]` go, among `count`. */
export function mergeOutputs(parts: object[], places: Rows[], count: number): object {
  const model = places.findIndex(({ length }) => length > 0);
  const names = new Map(Object.entries(parts[model]).map(([name, values]) => [values, name]));
  return replaceArrays(parts[model], (values) => {
    const width = values.length / places[model].length;
    const merged = new (values.constructor as TypedArrayClass)(
      new SharedArrayBuffer(count * width * values.BYTES_PER_ELEMENT),
      0,
      count * width,
    );
    parts.forEach((part, fold) => {
      const own = (part as Record<string, TypedArray>)[names.get(values) as string];
      places[fold].forEach((place, i) => merged.set(own.subarray(i * width, (i + 1) * width), place * width));
    });
    return merged;
  }) as object;
}

/** A point prediction as the outputs of a regression. */
export function pointBand(prediction: Float64Array): Band {
  return { prediction, low: prediction, high: prediction, u: sharedFloats(prediction.length).fill(1) };
}

/**
 * Predicts each row with one fold's model, taking the folds in turn. The outputs are then comparable with those of the
 * scored rows, which also come from one model each.
 */
export function predictInTurn(task: TaskName, foldModels: FoldModels, inputs: Inputs, rows: Rows): object {
  const { size } = foldModels;
  if (foldModels.kind === 'linear-folds') {
    const { design, coefficients } = foldModels;
    const matrix = designRows(design, inputs.features, rows);
    const predict = (place: number): number => {
      const first = (place % size) * (design.width + 1);
      let sum = coefficients[first];
      for (let j = 0; j < design.width; j++) sum += coefficients[first + 1 + j] * matrix[place * design.width + j];
      return sum;
    };
    return pointBand(Float64Array.from(rows, (_, place) => predict(place)));
  }
  const places = placesByKey(
    rows.map((_, place) => place % size),
    Math.min(size, rows.length),
  );
  const parts = places.map((own, fold) =>
    taskOf({ task }).predict(foldModels.models[fold], inputs, gatherInts(rows, own)),
  );
  return mergeOutputs(parts, places, rows.length);
}
