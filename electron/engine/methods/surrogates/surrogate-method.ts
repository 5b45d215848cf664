import { refuse } from '#shared/problem';
import { countedRows } from '../../data/cohort';
import { leastRows } from '../../stats/rank';
import { gather } from '../../stats/rows';
import { inSharedMemory } from '../../stats/typed-data';
import { taskOf } from '../../tasks/tasks';
import type { FoldModels } from '../cross-conformal/fold-models';
import type { FitInput, Method } from '../method';
import { predictionTask } from '../predict';
import { split } from '../split';
import { fitSurrogate } from './fit-surrogate';
import { surrogateBand, surrogateProbabilities } from './surrogate';

export const surrogateBlock = predictionTask('predict-surrogate', ({ predictor, inputs }, rows) => {
  if (predictor.kind !== 'surrogate') throw new Error('Only a surrogate has a network to ask.');
  const { surrogate } = predictor;
  return (surrogate.classCount > 0 ? surrogateProbabilities : surrogateBand)(surrogate, inputs, rows);
});

/** The teacher fits and scores train rows alone, so that the calibration rows are new to the surrogate. */
function teacherInput(input: FitInput): FitInput {
  const { fitted } = input.roles;
  const { alpha } = input.settings;
  const scored = countedRows(input.partition, fitted);
  if (scored.length >= leastRows(alpha)) return { ...input, roles: { fitted, scored } };
  return refuse('unbounded-teacher', { rows: scored.length, least: leastRows(alpha) }, { key: 'surrogate' });
}

/** A network that imitates a method, and is then calibrated as any single model is. */
export function surrogateOf(taught: Method): Method {
  const { timing } = taught;
  return {
    ...split,
    fitSettings: (analysis) => ({ ...taught.fitSettings?.(analysis), alpha: analysis.alpha, method: analysis.method }),
    timing: timing && { ...timing, estimate: (input, runtime) => timing.estimate(teacherInput(input), runtime) },

    async fit(input, runtime) {
      const { settings, partition, roles, training } = input;
      const own = teacherInput(input);
      const { predictor: foldModels, heldOut, folds } = await taught.fit(own, runtime);
      const rows = own.roles.scored;
      const scores = taskOf(settings).score(heldOut, gather(partition.y, rows), settings);
      const teacher = { foldModels: foldModels as FoldModels, sample: { scores, folds: folds as Int32Array }, rows };
      const surrogate = await fitSurrogate(teacher, training, roles.fitted, settings, runtime);
      const predictor = inSharedMemory({ kind: 'surrogate', surrogate } as const);
      const scored = { task: settings.task, predictor, inputs: training, rows: roles.scored };
      return { predictor, heldOut: await surrogateBlock.all(scored, runtime), teacher };
    },

    predict: async (predictions, runtime) => ({
      ...predictions,
      outputs: await surrogateBlock.all(predictions, runtime),
    }),
  };
}
