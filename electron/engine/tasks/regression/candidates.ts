import { candidateName, MODEL_NAMES } from '#shared/wording/race';
import { SCALES } from '../../data/transform';
import { errorsOf, type HeldOutErrors, type TrainingErrors } from '../../difficulty/training-errors';
import { heldRows } from '../../learners/held-out-parts';
import type { Job } from '../../learners/job';
import { tryModelTask } from '../../learners/model';
import { quantileJobs } from '../../learners/recipe';
import type { Runtime } from '../../runtime';
import {
  type Candidate,
  type Choice,
  type Contest,
  RACING,
  type Search,
  type SearchSettings,
} from '../../selection/candidate';
import { plainChoice } from '../../selection/choose';
import { quantileTrees } from '../../selection/model-candidates';
import { type NamedTrial, tryModels } from '../../selection/try-models';
import { gather } from '../../stats/rows';
import { sortEnds } from './ends';
import { fitHalfWidths } from './half-widths';
import { allowsEnds, onLogScale } from './log-scale';
import { suppliedPrediction } from './regressor';
import { bandCost, fifthsOf, type TriedBand } from './tried-band';
import { type RacedDifficulty, tryDifficultyTask } from './try-difficulty';

/** The share of α for the short tail of skewed errors: the shortest interval misses mostly on the long side. */
const SHORT_TAIL = 0.2;

function candidateOf(search: Search, name: string, change: Partial<Choice>, band: TriedBand): Candidate {
  const { transform } = search.plain;
  const back = transform === 'none' ? undefined : SCALES[transform].back;
  return { name, choice: { ...search.plain, ...change }, figure: bandCost(band, search.analysis.alpha, back) };
}

function trainingErrorsOf(
  { analysis: { alpha, seed }, training, rows }: Search,
  errors: HeldOutErrors,
): TrainingErrors {
  return { training, rows, errors, alpha, seed };
}

function cqr({ analysis: { method } }: Search, lowerTail?: number): Pick<Choice, 'method' | 'u'> {
  return { method: { ...method, kind: 'cqr', ...(lowerTail !== undefined && { lowerTail }) }, u: { kind: 'none' } };
}

function givenLowerTail({ analysis: { method } }: Search): number | undefined {
  return method.kind === 'cqr' ? method.lowerTail : undefined;
}

function pointBand({ training }: Search, { rows, prediction }: HeldOutErrors): TriedBand {
  return { y: gather(training.y, rows), low: prediction, high: prediction, fifths: fifthsOf(prediction) };
}

/** Where no candidate can shape its widths, none can mend a shortfall, and counting it would only add noise. */
function countsShortfall(analysis: SearchSettings): boolean {
  return analysis.u.kind === 'auto' || allowsEnds({ analysis });
}

/**
 * Every model is judged along the `leader`'s predictions: along its own, one that tells rows apart badly would look
 * even. A named u is left out of the comparison, since it would scale every model alike.
 */
function unscaledCandidate(
  search: Search,
  name: string,
  model: Choice['model'],
  errors: HeldOutErrors,
  leader: Float64Array = errors.prediction,
): Candidate {
  const label = search.plain.u.kind === 'none' ? candidateName(name, 'equalWidths') : name;
  const fifths = countsShortfall(search.analysis) ? fifthsOf(leader) : [];
  return candidateOf(search, label, { model }, { ...pointBand(search, errors), fifths });
}

async function scaledCandidates(
  search: Search,
  name: string,
  model: Choice['model'],
  errors: HeldOutErrors,
  runtime: Runtime,
): Promise<Candidate[]> {
  const { kind, ...floor } = search.analysis.u;
  if (kind !== 'auto') return [];
  const minRows = Math.max(30, Math.round(2 * Math.sqrt(search.rows.length)));
  const options: RacedDifficulty[] = [
    { kind: 'quantile-range', ...floor },
    { kind: 'likelihood', ...floor },
    { kind: 'window', of: 'residuals', minRows, ...floor },
  ];
  const evidence = trainingErrorsOf(search, errors);
  const values = await runtime.map(
    tryDifficultyTask,
    options.map((u) => ({ u, evidence })),
    RACING,
  );
  return options.map((u, i) => ({
    ...candidateOf(search, candidateName(name, u.kind), { model, u }, { ...pointBand(search, errors), u: values[i] }),
    favourite: u.kind === 'likelihood',
  }));
}

function lowerTailFor({ residuals }: HeldOutErrors): number {
  const moment = (power: number): number =>
    residuals.reduce((sum, value) => sum + value ** power, 0) / residuals.length;
  const skewness = moment(3) / moment(2) ** 1.5;
  return skewness > 1 ? SHORT_TAIL : skewness < -1 ? 1 - SHORT_TAIL : 0.5;
}

async function quantileCandidates(
  search: Search,
  job: Omit<Job, 'model'>,
  errors: HeldOutErrors,
  runtime: Runtime,
): Promise<Candidate[]> {
  const { model: named, method, alpha } = search.analysis;
  if (named.kind !== 'auto' && named.kind !== 'boosting') return [];
  const model = named.kind === 'auto' ? quantileTrees(search) : named;
  const lowerTail = method.kind === 'cqr' ? givenLowerTail(search) : lowerTailFor(errors);
  const [low, high] = await runtime.map(tryModelTask, quantileJobs({ ...job, model }, alpha, lowerTail), RACING);
  const band = { ...pointBand(search, errors), ...sortEnds(low.outputs, high.outputs) };
  return [candidateOf(search, MODEL_NAMES.quantileTrees, { model, ...cqr(search, lowerTail) }, band)];
}

async function halfWidthCandidate(
  search: Search,
  { name, model }: NamedTrial,
  errors: HeldOutErrors,
  runtime: Runtime,
): Promise<Candidate> {
  const { tried } = await fitHalfWidths(trainingErrorsOf(search, errors), givenLowerTail(search), runtime);
  return {
    ...candidateOf(search, candidateName(name, 'halfWidths'), { model, ...cqr(search) }, tried),
    favourite: true,
  };
}

async function suppliedCandidates(search: Search, runtime: Runtime): Promise<Candidate[]> {
  const { analysis, training, rows } = search;
  const name = MODEL_NAMES.suppliedPrediction;
  const errors = errorsOf(training.y, rows, suppliedPrediction(training, rows));
  const candidates: Candidate[] = [];
  if (training.lower && training.upper && allowsEnds(search)) {
    const band = {
      ...pointBand(search, errors),
      ...sortEnds(gather(training.lower, rows), gather(training.upper, rows)),
    };
    candidates.push(candidateOf(search, MODEL_NAMES.suppliedEnds, cqr(search), band));
  }
  if (search.plain.method.kind === 'cqr') return candidates;
  const scaled = await scaledCandidates(search, name, analysis.model, errors, runtime);
  return [...candidates, unscaledCandidate(search, name, analysis.model, errors), ...scaled];
}

/** Every candidate on the scale of `search.plain.transform`, with the cost to expect of it. */
async function intervalCandidates(search: Search, runtime: Runtime): Promise<Candidate[]> {
  const { analysis, training, rows } = search;
  if (analysis.model.kind === 'supplied') return suppliedCandidates(search, runtime);
  const job = { goal: { kind: 'centre' }, examples: training, rows, seed: analysis.seed } as const;
  const held = heldRows(job);
  const y = gather(training.y, held);
  // Absolute error, because a few wild rows lie outside the interval anyway and should not set the blend.
  const loss = (outputs: Float64Array): number => outputs.reduce((sum, value, i) => sum + Math.abs(y[i] - value), 0);
  const { trials, leader, ensemble } = await tryModels(search, job, loss, runtime);
  const errors = ({ outputs, members }: NamedTrial): HeldOutErrors => errorsOf(training.y, held, outputs, members);

  const candidates: Candidate[] = [];
  if (allowsEnds(search)) {
    if (ensemble) candidates.push(await halfWidthCandidate(search, ensemble, errors(ensemble), runtime));
    candidates.push(...(await quantileCandidates(search, job, errors(leader), runtime)));
  }
  if (analysis.method.kind === 'cqr') return candidates;
  candidates.push(...(await scaledCandidates(search, leader.name, leader.model, errors(leader), runtime)));
  for (const trial of trials) {
    candidates.push({
      ...unscaledCandidate(search, trial.name, trial.model, errors(trial), leader.outputs),
      favourite: trial === leader,
    });
  }
  return candidates;
}

/** The candidates for intervals, on the target's own scale and, if it is skewed, on a log scale too. */
export function intervalContest(settings: SearchSettings): Contest {
  const { model, method } = settings;
  const plain = plainChoice(settings);
  // The simplest model for cqr is an average of one linear model, since a linear model alone gives no ends.
  if (model.kind === 'auto' && method.kind === 'cqr')
    plain.model = { kind: 'average', members: [{ kind: 'linear', ridge: 1 }] };
  if (method.kind === 'auto' && model.kind === 'supplied' && !model.prediction)
    plain.method = { ...method, kind: 'cqr' };
  return {
    plain,
    measure: countsShortfall(settings) ? 'widthAndShortfall' : plain.u.kind === 'none' ? 'width' : 'widthBeforeU',
    async candidates(search, trainRows, runtime) {
      const own = await intervalCandidates(search, runtime);
      const logged = onLogScale(search, trainRows);
      const onLog = logged ? await intervalCandidates(logged, runtime) : [];
      return [...own, ...onLog.map((candidate) => ({ ...candidate, name: candidateName(candidate.name, 'logScale') }))];
    },
  };
}
