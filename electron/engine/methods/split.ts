import { countedRows } from '../data/cohort';
import { inSharedMemory } from '../stats/typed-data';
import { taskOf } from '../tasks/tasks';
import type { Method } from './method';
import { outputsAt, predictionTask, withoutU } from './predict';

export const predictBlock = predictionTask('predict', ({ task, predictor, inputs }, rows) => {
  if (predictor.kind !== 'single') throw new Error('Split conformal asks one model.');
  return taskOf({ task }).predict(predictor.model, inputs, rows);
});

/** Split conformal prediction: one model is fitted on the train rows, and scored on the calibration rows. */
export const split: Method = {
  calibrates: true,
  roles: (partition) => ({
    fitted: partition.parts.train,
    scored: countedRows(partition, partition.parts.calibration),
  }),

  async fit({ settings, roles: { fitted, scored }, training }, runtime) {
    // A supplied model may have no train rows. What it still needs, such as a floor for u, then comes from `scored`.
    const model = await taskOf(settings).fit(settings, training, fitted.length > 0 ? fitted : scored, runtime);
    const predictor = inSharedMemory({ kind: 'single', model } as const);
    const heldOut = await predictBlock.all({ task: settings.task, predictor, inputs: training, rows: scored }, runtime);
    return { predictor, heldOut };
  },

  predict: async (predictions, runtime) => ({ ...predictions, outputs: await predictBlock.all(predictions, runtime) }),

  async answer({ outputs = {}, ignoreU }, cells, balancings, analysis) {
    const used = ignoreU ? withoutU(outputs, cells.length) : outputs;
    return balancings.map((balancing) => taskOf(analysis).answer(used, cells, balancing, analysis));
  },

  comparableOutputs: ({ outputs = {}, rows }, places) => outputsAt(outputs, rows.length, places),
};
