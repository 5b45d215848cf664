import type { DifficultyOf } from '#shared/analysis/difficulty';
import { deriveSeed, randomStream } from '../stats/random';
import { bootstrap } from '../learners/bootstrap';
import { spreadOfTrees } from '../learners/forest';
import { numberUnits } from '../learners/held-out-parts';
import type { Job, Learner } from '../learners/job';
import { fitModel, predictModel, type FittedModel } from '../learners/model';
import type { Runtime, Task } from '../runtime';
import { gather, gatherInts } from '../stats/rows';
import { FITTING_U, type Evidence, type Query } from './training-errors';
import { spreadOver } from './spread';

/** How much several predictions for a row disagree. */
export type Ensemble =
  { kind: 'ensemble'; of: 'columns' | 'trees' } | { kind: 'ensemble'; of: 'refits'; members: FittedModel[] };

const MEMBERS = 10;

/** A supplied model can't be refitted, so this is refitted in its place. */
const STAND_IN: Learner = { kind: 'boosting', trees: 100, leaves: 15, learningRate: 0.1, earlyStopping: false };

export const fitBootstrapMember: Task<Job, FittedModel> = {
  name: 'fit-bootstrap-member',
  run(job, runtime) {
    const { unitOf, count } = numberUnits(job.examples.units, job.rows);
    const places = bootstrap(unitOf, count, count, randomStream(job.seed, 'bootstrap'));
    return fitModel({ ...job, rows: gatherInts(job.rows, places) }, runtime);
  },
};

/** Whether the members are refits. Their number of trees must then be settled first: a resample's twins would fool it. */
export function refits({ members, columns }: DifficultyOf<'ensemble'>, learner: Learner | undefined): boolean {
  return !columns && (members !== undefined || learner?.kind !== 'forest');
}

export async function fitEnsemble(
  options: DifficultyOf<'ensemble'>,
  evidence: Evidence,
  runtime: Runtime,
): Promise<Ensemble> {
  const { training, rows, learner, seed } = evidence;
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

export function measureEnsemble(ensemble: Ensemble, { inputs, rows, model }: Query): Float64Array {
  const { features, uColumns } = inputs;
  if (ensemble.of === 'refits') {
    const { members } = ensemble;
    return spreadOver(members.length, rows.length, (member) => predictModel(members[member], features, rows));
  }
  if (ensemble.of === 'trees' && model?.kind === 'forest') return spreadOfTrees(model, features, rows);
  return spreadOver(uColumns.length, rows.length, (column) => gather(uColumns[column], rows));
}
