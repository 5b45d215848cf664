import { medianAmong } from '../../stats/select';
import { NearLines } from '../../stats/simd/near-lines';
import { designBlocks } from '../../learners/design-matrix';
import { stopIfCancelled, type Runtime } from '../../runtime';
import { forEachRow, type QueryBlock } from './block';
import type { LinearFolds } from './fold-models';
import { selectNearRank, termSelector, type FoldLists } from './fold-lists';

/** The fold models' predictions for one row of a regression. */
export interface RowPredictions {
  ofFold(fold: number): [prediction: number, u: number];
  medians(): [prediction: number, u: number];
  /** The k-th smallest of sign·f₋ᵢ(x) + Rᵢ·u₋ᵢ(x) over a stratum. */
  term(lists: FoldLists, sign: number): number;
}

type Visit = (place: number, predictions: RowPredictions) => void;

function visitFitted(block: QueryBlock, runtime: Runtime, visit: Visit): void {
  const { size } = block.foldModels;
  const select = termSelector(size);
  const scratch = new Float64Array(size);
  forEachRow(block, runtime, (place, predictions, offset) => {
    const { values, u } = predictions;
    const median = (all: Float64Array): number => {
      scratch.set(all.subarray(offset, offset + size));
      return medianAmong(scratch);
    };
    visit(place, {
      ofFold: (fold) => [values[offset + fold], u?.[offset + fold] ?? 1],
      medians: () => [median(values), u ? median(u) : 1],
      term: (lists, sign) => select(lists, predictions, offset, sign),
    });
  });
}

/** Each row of a design matrix after a 1, for the intercept. */
function withOnes(matrix: Float64Array, rows: number, width: number): Float64Array {
  const points = new Float64Array(rows * (width + 1)).fill(1);
  for (let row = 0; row < rows; row++)
    points.set(matrix.subarray(row * width, (row + 1) * width), row * (width + 1) + 1);
  return points;
}

/** Leave-one-out linear fits differ little, so only a few of them need to be evaluated for each row. */
function visitLinear(
  { design, coefficients, size }: LinearFolds,
  block: QueryBlock,
  runtime: Runtime,
  visit: Visit,
): void {
  const lines = new NearLines(coefficients, design.width + 1);
  const predict = (fold: number): number => lines.at(fold);
  const terms = new Float64Array(size);
  const predictions: RowPredictions = {
    ofFold: (fold) => [predict(fold), 1],
    medians: () => [lines.median(), 1],
    term: (lists, sign) => selectNearRank(lists, predict, lines.range(), sign, terms),
  };
  const rows = block.rows.subarray(block.start, block.end);
  for (const { matrix, start, end } of designBlocks(design, block.inputs.features, rows)) {
    const points = withOnes(matrix, end - start, design.width);
    for (let i = start; i < end; i++) {
      stopIfCancelled(runtime);
      lines.moveTo(points, i - start);
      visit(block.start + i, predictions);
    }
    runtime.progress('Answering', end / rows.length);
  }
}

/** Calls back for each row, with its place among the rows. The predictions are valid only during that call. */
export function forEachRegressionRow(block: QueryBlock, runtime: Runtime, visit: Visit): void {
  if (block.foldModels.kind === 'linear-folds') visitLinear(block.foldModels, block, runtime, visit);
  else visitFitted(block, runtime, visit);
}
