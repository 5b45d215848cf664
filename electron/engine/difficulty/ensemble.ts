import * as z from 'zod';
import type { DifficultyOf } from '#shared/analysis/difficulty';
import { onFittedScale } from '../data/checked-numbers';
import { bootstrap } from '../learners/bootstrap';
import { spreadOfTrees } from '../learners/forest';
import { numberUnits } from '../learners/held-out-parts';
import type { Job, Learner } from '../learners/job';
import { fitModel, type FittedModel, predictModel } from '../learners/model';
import type { ParallelTask, Runtime } from '../runtime';
import { deriveSeed, randomStream } from '../stats/random';
import { gather, gatherInts } from '../stats/rows';
import type { Estimator } from './estimator';
import { spreadOver } from './spread';
import { FITTING_U, type Query, type TrainingErrors } from './training-errors';

/** How much several predictions for a row disagree. */
export type Ensemble =
  { kind: 'ensemble'; of: 'columns' | 'trees' } | { kind: 'ensemble'; of: 'refits'; members: FittedModel[] };

const MEMBERS = 10;

/** A supplied model can't be refitted, so this is refitted in its place. */
const STAND_IN: Learner = { kind: 'boosting', trees: 100, leaves: 15, learningRate: 0.1, earlyStopping: false };

export const fitBootstrapMember: ParallelTask<Job, FittedModel> = {
  name: 'fit-bootstrap-member',
  run(job, runtime) {
    const { unitOf, count } = numberUnits(job.examples.units, job.rows);
    const places = bootstrap(unitOf, count, count, randomStream(job.seed, 'bootstrap'));
    return fitModel({ ...job, rows: gatherInts(job.rows, places) }, runtime);
  },
};

/**
 * Whether the members are bootstrap refits. Early stopping must then be done first, since a bootstrap sample repeats
 * rows, and copies of held-out rows would be trained on.
 */
function refits({ members, columns }: DifficultyOf<'ensemble'>, learner: Learner | undefined): boolean {
  return !columns && (members !== undefined || learner?.kind !== 'forest');
}

async function fitEnsemble(
  options: DifficultyOf<'ensemble'>,
  data: TrainingErrors,
  runtime: Runtime,
): Promise<Ensemble> {
  const { training, rows, learner, seed } = data;
  if (!refits(options, learner)) return { kind: 'ensemble', of: options.columns ? 'columns' : 'trees' };
  const jobs = Array.from({ length: options.members ?? MEMBERS }, (_, member): Job => ({
    model: learner ?? STAND_IN,
    goal: { kind: 'centre' },
    examples: training,
    rows,
    seed: deriveSeed(seed, 'ensemble', member),
  }));
  return { kind: 'ensemble', of: 'refits', members: await runtime.map(fitBootstrapMember, jobs, FITTING_U) };
}

function measureEnsemble(fitted: Ensemble, { inputs, rows, model }: Query): Float64Array {
  const { features, uColumns } = inputs;
  if (fitted.of === 'refits') {
    const { members } = fitted;
    return spreadOver(members.length, rows.length, (member) => predictModel(members[member], features, rows));
  }
  if (fitted.of === 'trees' && model?.kind === 'forest') return spreadOfTrees(model, features, rows);
  return spreadOver(uColumns.length, rows.length, (column) => gather(uColumns[column], rows));
}

export const ensemble: Estimator<DifficultyOf<'ensemble'>, Ensemble> = {
  fit: fitEnsemble,
  measure: measureEnsemble,
  stored: ({ model, uColumnCount }) =>
    uColumnCount > 0
      ? z.strictObject({ kind: z.literal('ensemble'), of: z.literal('columns') })
      : z.discriminatedUnion('of', [
          z.strictObject({ kind: z.literal('ensemble'), of: z.literal('trees') }),
          z.strictObject({ kind: z.literal('ensemble'), of: z.literal('refits'), members: z.array(model).min(2) }),
        ]),
  readColumn: (table, rows, name, _, transform) => onFittedScale(table, rows, name, 'u.columns', transform),
  refitsModel: refits,
  isCheap: ({ of }) => of === 'columns',
};
