import type { Analysis } from '#shared/analysis/schema';
import { fitClassifier, predictBeliefs, type Classifier } from '../../tasks/classification/classifier';
import type { Training } from '../../data/inputs';
import type { Recipe } from '../../learners/recipe';
import { fitRegressor, predictBand, type Regressor } from '../../tasks/regression/regressor';
import { deriveSeed } from '../../stats/random';
import { sharedFloats } from '../../stats/shared-arrays';
import { bytesOf } from '../../stats/typed-data';
import { requireMemory } from '../../memory';
import { leaveOneOut } from '../../learners/linear/leave-one-out';
import type { Runtime, Task } from '../../runtime';
import { gatherInts, placesByKey, type Rows } from '../../stats/rows';
import type { Committee } from './fold-models';
import type { Folds } from './folds';

/** What the member blind to each scored row says of it: its prediction or its probabilities, and its u. */
export interface HeldOut {
  values: Float64Array;
  u: Float64Array;
}

export interface CommitteeRows extends Folds {
  fitted: Rows;
  scored: Rows;
}

interface MemberInput {
  recipe: Recipe;
  training: Training;
  fitted: Rows;
  foldOf: Int32Array;
  fold: number;
  /** The fold's scored rows. */
  heldOut: Rows;
}

interface Member extends HeldOut {
  model: Regressor | Classifier;
}

export const fitMember: Task<MemberInput, Member> = {
  name: 'fit-member',
  async run({ recipe, training, fitted, foldOf, fold, heldOut }, runtime) {
    const rows = fitted.filter((row) => foldOf[row] !== fold);
    const own = { ...recipe, seed: deriveSeed(recipe.seed, 'member', fold) };
    if (training.classCount > 0) {
      const model = await fitClassifier(own, training, rows, runtime);
      const { probabilities, u } = predictBeliefs(model, training, heldOut);
      return { model, values: probabilities, u };
    }
    const model = await fitRegressor(own, training, rows, runtime);
    const { prediction, u } = predictBand(model, training, heldOut);
    return { model, values: prediction, u };
  },
};

/** Least squares and ridge have every leave-one-out fit in closed form, unless a u or a unit needs real refits. */
export function hasClosedForm({ task, model, method, u, split }: Analysis): boolean {
  return (
    task === 'regression' && model.kind === 'linear' && method.kind === 'jackknife+' && u.kind === 'none' && !split.unit
  );
}

function fitLines(
  analysis: Analysis,
  training: Training,
  rows: CommitteeRows,
  runtime: Runtime,
): [Committee, HeldOut] | undefined {
  if (analysis.model.kind !== 'linear' || !hasClosedForm(analysis)) return undefined;
  const { fitted, scored } = rows;
  const all = leaveOneOut(analysis.model, training, fitted, runtime);
  const width = all.design.width + 1;
  const coefficients = sharedFloats(scored.length * width);
  const values = sharedFloats(scored.length);
  fitted.forEach((row, place) => {
    const fold = rows.foldOf[row];
    if (fold < 0) return;
    coefficients.set(all.coefficients.subarray(place * width, (place + 1) * width), fold * width);
    values[fold] = training.y[row] - all.residuals[place];
  });
  const committee: Committee = { kind: 'lines', size: scored.length, design: all.design, coefficients };
  return [committee, { values, u: sharedFloats(scored.length).fill(1) }];
}

/** With more members than this, the first few show what all of them would cost. */
const MANY_MEMBERS = 100;
const FIRST_FEW = 4;

/** The members' inputs, and the places among the scored rows that each holds out. */
function memberInputs(analysis: Analysis, training: Training, rows: CommitteeRows): [MemberInput[], Rows[]] {
  const { model, method, u, alpha, seed } = analysis;
  const { fitted, scored, foldOf, count } = rows;
  const places = placesByKey(gatherInts(foldOf, scored), count);
  const shared = { recipe: { model, method, u, alpha, seed }, training, fitted, foldOf };
  return [places.map((own, fold) => ({ ...shared, fold, heldOut: Int32Array.from(own, (i) => scored[i]) })), places];
}

/** About how long fitting every member will take, from timing the first few. */
export async function estimateSeconds(
  analysis: Analysis,
  training: Training,
  rows: CommitteeRows,
  runtime: Runtime,
): Promise<number> {
  const [inputs] = memberInputs(analysis, training, rows);
  const few = inputs.slice(0, FIRST_FEW);
  // The first fit also pays for compiling the code and starting the threads.
  await runtime.map(fitMember, few.slice(0, 2), 'Timing a few refits');
  const started = runtime.now();
  await runtime.map(fitMember, few, 'Timing a few refits');
  return (((runtime.now() - started) / 1000) * inputs.length) / few.length;
}

export async function fitCommittee(
  analysis: Analysis,
  training: Training,
  rows: CommitteeRows,
  runtime: Runtime,
): Promise<[Committee, HeldOut]> {
  const lines = fitLines(analysis, training, rows, runtime);
  if (lines) return lines;

  const [inputs, places] = memberInputs(analysis, training, rows);
  const size = inputs.length;
  const first = size > MANY_MEMBERS ? await runtime.map(fitMember, inputs.slice(0, FIRST_FEW), 'Fitting models') : [];
  // Each model is held twice while it moves into shared memory.
  const bytes = (2 * size * bytesOf(first)) / FIRST_FEW;
  requireMemory(bytes, `Keeping ${size} models`, 'Choose cv+, which keeps one for each fold.', runtime);
  const members = first.concat(await runtime.map(fitMember, inputs.slice(first.length), `Fitting ${size} models`));

  const { classCount } = training;
  const width = Math.max(1, classCount);
  const heldOut = { values: sharedFloats(rows.scored.length * width), u: sharedFloats(rows.scored.length) };
  members.forEach(({ values, u }, fold) =>
    places[fold].forEach((place, i) => {
      heldOut.values.set(values.subarray(i * width, (i + 1) * width), place * width);
      heldOut.u[place] = u[i];
    }),
  );
  const models = members.map(({ model }) => model);
  if (classCount > 0) return [{ kind: 'classifiers', size, classCount, members: models as Classifier[] }, heldOut];
  return [{ kind: 'regressors', size, members: models as Regressor[] }, heldOut];
}
