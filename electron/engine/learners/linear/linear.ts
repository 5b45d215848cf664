import type { ModelOf } from '#shared/analysis/model';
import type { Features } from '../../data/inputs';
import type { Runtime } from '../../runtime';
import type { Rows } from '../../stats/rows';
import { designBlocks, type Design } from '../design-matrix';
import type { Job } from '../job';
import { probabilitiesOf } from '../softmax';
import { fitLogistic } from './logistic';
import { linearScore } from './normal-equations';
import { fitRidge } from './ridge';

export interface Linear {
  kind: 'linear';
  /** 0 for regression. */
  classes: number;
  design: Design;
  /** For each score, the intercept and then a slope for each column of the design. */
  coefficients: Float64Array;
}

export function fitLinear(
  { model, goal, examples, rows }: Omit<Job<ModelOf<'linear'>>, 'seed'>,
  runtime: Runtime,
): Linear {
  const classes = goal.kind === 'classes' ? goal.count : 0;
  const { design, coefficients } = classes
    ? fitLogistic(model.ridge, classes, examples, rows, runtime)
    : fitRidge(model.ridge, examples, rows, runtime);
  return { kind: 'linear', classes, design, coefficients };
}

export function predictLinear({ classes, design, coefficients }: Linear, features: Features, rows: Rows): Float64Array {
  const size = design.width + 1;
  const count = coefficients.length / size;
  const scores = new Float64Array(rows.length * count);
  for (const { matrix, start, end } of designBlocks(design, features, rows)) {
    for (let i = 0; i < end - start; i++) {
      for (let s = 0; s < count; s++)
        scores[(start + i) * count + s] = linearScore(coefficients, s * size, matrix, i, design.width);
    }
  }
  return classes ? probabilitiesOf(scores, classes) : scores;
}
