import { SCALES } from '../../data/transform';
import { errorsOf, type Errors, type Evidence } from '../../difficulty/training-errors';
import { sortEnds } from './ends';
import { expectedWidth, type TriedBand } from './expected-width';
import { fitReaches } from './half-widths';
import { quantileJobs } from '../../learners/recipe';
import { suppliedPrediction } from './regressor';
import { heldRows } from '../../learners/held-out-parts';
import type { Job } from '../../learners/job';
import { tryModelTask } from '../../learners/model';
import type { Runtime } from '../../runtime';
import { gather } from '../../stats/rows';
import { quantileTrees } from '../../selection/model-candidates';
import { RACING, type Choice, type Entry, type Track } from '../../selection/candidate';
import { runField, type Runner } from '../../selection/try-models';
import { tryDifficultyTask, type RacedDifficulty } from './try-difficulty';

const WIDTHS_FROM = {
  likelihood: 'widths from a learned spread',
  'quantile-range': 'widths from a quantile range',
  window: 'widths from rows with a similar prediction',
};

/** The share of α for the short tail of skewed errors: the shortest interval misses mostly on the long side. */
const SHORT_TAIL = 0.2;

/** Whether the analysis leaves room for CQR. */
export function allowsEnds({ analysis: { method, u } }: Track): boolean {
  return method.kind === 'cqr' || (method.kind === 'auto' && (u.kind === 'none' || u.kind === 'auto'));
}

function entryOf(track: Track, name: string, change: Partial<Choice>, band: TriedBand): Entry {
  const { transform } = track.plain;
  const back = transform === 'none' ? undefined : SCALES[transform].back;
  return { name, choice: { ...track.plain, ...change }, figure: expectedWidth(band, track.analysis.alpha, back) };
}

function evidenceOf({ analysis: { alpha, seed }, training, rows }: Track, errors: Errors): Evidence {
  return { training, rows, errors, alpha, seed };
}

function cqr({ analysis: { method } }: Track, lowerTail?: number): Pick<Choice, 'method' | 'u'> {
  return { method: { ...method, kind: 'cqr', ...(lowerTail !== undefined && { lowerTail }) }, u: { kind: 'none' } };
}

function givenLowerTail({ analysis: { method } }: Track): number | undefined {
  return method.kind === 'cqr' ? method.lowerTail : undefined;
}

function pointBand({ training }: Track, { rows, prediction }: Errors): TriedBand {
  return { y: gather(training.y, rows), low: prediction, high: prediction };
}

/** A named u is left out of the comparison, since it would scale every model alike. */
function unscaledEntry(track: Track, name: string, model: Choice['model'], errors: Errors): Entry {
  const label = track.plain.u.kind === 'none' ? `${name}, equal widths` : name;
  return entryOf(track, label, { model }, pointBand(track, errors));
}

async function scaledEntries(
  track: Track,
  name: string,
  model: Choice['model'],
  errors: Errors,
  runtime: Runtime,
): Promise<Entry[]> {
  const { kind, ...floor } = track.analysis.u;
  if (kind !== 'auto') return [];
  const minRows = Math.max(30, Math.round(2 * Math.sqrt(track.rows.length)));
  const options: RacedDifficulty[] = [
    { kind: 'quantile-range', ...floor },
    { kind: 'likelihood', ...floor },
    { kind: 'window', of: 'residuals', minRows, ...floor },
  ];
  const evidence = evidenceOf(track, errors);
  const values = await runtime.map(
    tryDifficultyTask,
    options.map((u) => ({ u, evidence })),
    RACING,
  );
  return options.map((u, i) => ({
    ...entryOf(track, `${name}, ${WIDTHS_FROM[u.kind]}`, { model, u }, { ...pointBand(track, errors), u: values[i] }),
    favourite: u.kind === 'likelihood',
  }));
}

function lowerTailFor({ residuals }: Errors): number {
  const moment = (power: number): number =>
    residuals.reduce((sum, value) => sum + value ** power, 0) / residuals.length;
  const skewness = moment(3) / moment(2) ** 1.5;
  return skewness > 1 ? SHORT_TAIL : skewness < -1 ? 1 - SHORT_TAIL : 0.5;
}

async function quantileEntries(
  track: Track,
  job: Omit<Job, 'model'>,
  errors: Errors,
  runtime: Runtime,
): Promise<Entry[]> {
  const { model: named, method, alpha } = track.analysis;
  if (named.kind !== 'auto' && named.kind !== 'boosting') return [];
  const model = named.kind === 'auto' ? quantileTrees(track) : named;
  const lowerTail = method.kind === 'cqr' ? givenLowerTail(track) : lowerTailFor(errors);
  const [low, high] = await runtime.map(tryModelTask, quantileJobs({ ...job, model }, alpha, lowerTail), RACING);
  const band = { ...pointBand(track, errors), ...sortEnds(low.outputs, high.outputs) };
  return [entryOf(track, 'Boosted trees for a low and a high quantile', { model, ...cqr(track, lowerTail) }, band)];
}

async function reachEntry(track: Track, { name, model }: Runner, errors: Errors, runtime: Runtime): Promise<Entry> {
  const { tried } = await fitReaches(evidenceOf(track, errors), givenLowerTail(track), runtime);
  return { ...entryOf(track, `${name}, each end learned apart`, { model, ...cqr(track) }, tried), favourite: true };
}

async function suppliedEntries(track: Track, runtime: Runtime): Promise<Entry[]> {
  const { analysis, training, rows } = track;
  const name = 'The supplied prediction';
  const errors = errorsOf(training.y, rows, suppliedPrediction(training, rows));
  const entries: Entry[] = [];
  if (training.lower && training.upper && allowsEnds(track)) {
    const band = {
      ...pointBand(track, errors),
      ...sortEnds(gather(training.lower, rows), gather(training.upper, rows)),
    };
    entries.push(entryOf(track, 'The supplied lower and upper ends', cqr(track), band));
  }
  if (track.plain.method.kind === 'cqr') return entries;
  const scaled = await scaledEntries(track, name, analysis.model, errors, runtime);
  return [...entries, unscaledEntry(track, name, analysis.model, errors), ...scaled];
}

/** Every candidate on the scale of `track.plain.transform`, with the mean width to expect of it. */
export async function raceIntervals(track: Track, runtime: Runtime): Promise<Entry[]> {
  const { analysis, training, rows } = track;
  if (analysis.model.kind === 'supplied') return suppliedEntries(track, runtime);
  const job = { goal: { kind: 'centre' }, examples: training, rows, seed: analysis.seed } as const;
  const held = heldRows(job);
  const y = gather(training.y, held);
  // Absolute error, because a few wild rows lie outside the interval anyway and should not set the blend.
  const loss = (outputs: Float64Array): number => outputs.reduce((sum, value, i) => sum + Math.abs(y[i] - value), 0);
  const { runners, leader, panel } = await runField(track, job, loss, runtime);
  const errors = ({ outputs, members }: Runner): Errors => errorsOf(training.y, held, outputs, members);

  const entries: Entry[] = [];
  if (allowsEnds(track)) {
    if (panel) entries.push(await reachEntry(track, panel, errors(panel), runtime));
    entries.push(...(await quantileEntries(track, job, errors(leader), runtime)));
  }
  if (analysis.method.kind === 'cqr') return entries;
  entries.push(...(await scaledEntries(track, leader.name, leader.model, errors(leader), runtime)));
  for (const runner of runners) {
    entries.push({ ...unscaledEntry(track, runner.name, runner.model, errors(runner)), favourite: runner === leader });
  }
  return entries;
}
