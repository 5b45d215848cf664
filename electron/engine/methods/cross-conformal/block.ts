import type { Analysis } from '#shared/analysis/schema';
import type { Balancing } from '../../calibration/balancing';
import { blocks, type Runtime, stopIfCancelled } from '../../runtime';
import { inSharedMemory } from '../../stats/typed-data';
import type { Predictions } from '../method';
import { type FoldLists, foldListsOf } from './fold-lists';
import { type FittedFolds, type FoldModels, type FoldPredictions, predictFolds, valuesPerRow } from './fold-models';

/** Fold models and the rows to predict. Their predictions are too many to keep, so they are made block by block. */
export interface FoldQuery extends Pick<Predictions, 'task' | 'inputs' | 'rows' | 'ignoreU'> {
  foldModels: FoldModels;
}

/** A balancing, with each stratum's scores sorted by fold. An unbounded stratum has null. */
export interface ListedBalancing extends Pick<Balancing, 'slots' | 'stratumOf'> {
  lists: (FoldLists | null)[];
}

/** Some of a query's rows, by their places. */
export interface QueryBlock extends FoldQuery {
  start: number;
  end: number;
}

/** One task's share of the rows. It writes into `answers`, which are in shared memory, one for each balancing. */
export interface Block<Answers> extends QueryBlock {
  cells: Int32Array;
  balancings: ListedBalancing[];
  answers: Answers[];
  analysis: Analysis;
}

/** How many predictions one thread holds at once. The matrix of all rows by all models is never built. */
const PREDICTIONS_AT_ONCE = 1 << 16;
/** Each call to a model has a fixed cost, which is small beside that of this many rows. */
const LEAST_ROWS = 128;
/** Each block of linear folds builds its own `NearLines`, whose cost is small beside that of this many rows. */
const LEAST_ROWS_FOR_LINES = 640;
const MOST_TASKS = 32;

export function blocksOf<Answers>(
  query: FoldQuery,
  cells: Int32Array,
  balancings: Balancing[],
  shared: Pick<Block<Answers>, 'answers' | 'analysis'>,
): Block<Answers>[] {
  const listed = balancings.map(({ sample, slots, stratumOf, strata }) =>
    inSharedMemory({ slots, stratumOf, lists: strata.map((stratum) => foldListsOf(stratum, sample)) }),
  );
  const least = query.foldModels.kind === 'linear-folds' ? LEAST_ROWS_FOR_LINES : 2 * LEAST_ROWS;
  const size = Math.max(least, Math.ceil(query.rows.length / MOST_TASKS));
  return blocks(query.rows.length, size).map((range) => ({
    ...query,
    ...range,
    ...shared,
    cells,
    balancings: listed,
  }));
}

/**
 * Calls back for each row, with its place and where its predictions start. Linear folds go through
 * `forEachRegressionRow`.
 */
export function forEachRow(
  { task, foldModels, inputs, rows, ignoreU, start, end }: QueryBlock,
  runtime: Runtime,
  visit: (place: number, predictions: FoldPredictions, offset: number) => void,
): void {
  const fitting = Math.floor(PREDICTIONS_AT_ONCE / (foldModels.size * valuesPerRow(foldModels)));
  const step = Math.max(LEAST_ROWS, Math.min(fitting, 4096));
  for (let first = start; first < end; first += step) {
    const some = rows.subarray(first, Math.min(end, first + step));
    const { values, u } = predictFolds(task, foldModels as FittedFolds, inputs, some, runtime);
    const predictions = { values, u: ignoreU ? undefined : u };
    for (let i = 0; i < some.length; i++) {
      stopIfCancelled(runtime);
      visit(first + i, predictions, i * foldModels.size);
    }
    runtime.progress('Answering', (first + some.length - start) / (end - start));
  }
}
