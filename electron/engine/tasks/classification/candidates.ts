import type { Difficulty } from '#shared/analysis/difficulty';
import { CHOICES } from '#shared/wording/choices';
import { classScorer } from './class-scores';
import { classJob, difficultyOf, fitClassifier, measureDoubt, predictBeliefs } from './classifier';
import { likelyThresholds } from '../regression/expected-width';
import { countBelow } from '../../stats/select';
import { heldRows } from '../../learners/held-out-parts';
import { outputCount } from '../../learners/job';
import { surprise } from '../../learners/softmax';
import type { Runtime } from '../../runtime';
import { gather, type Rows } from '../../stats/rows';
import type { Choice, Entry, Track } from '../../selection/candidate';
import { runField } from '../../selection/try-models';

/** Probabilities of some rows, with their true classes. */
interface TriedBeliefs {
  rows: Rows;
  y: Float64Array;
  classCount: number;
  probabilities: Float64Array;
}

function expectedSetSize(
  { analysis, training }: Track,
  { rows, y, classCount, probabilities }: TriedBeliefs,
  u: Difficulty,
): number {
  const doubt = measureDoubt({ classCount, ...difficultyOf(u) }, probabilities, training, rows);
  const scorer = classScorer(classCount, analysis);
  const scores = new Float64Array(probabilities.length);
  rows.forEach((row, i) => scores.set(scorer(probabilities, i * classCount, doubt[i], row), i * classCount));
  const thresholds = likelyThresholds(
    y.map((code, i) => scores[i * classCount + code]),
    analysis.alpha,
  );
  // A score is in the set at every threshold that is not below it.
  const held = scores.reduce((sum, score) => sum + thresholds.length - countBelow(thresholds, score), 0);
  return held / thresholds.length / rows.length;
}

function entriesOf(track: Track, name: string, model: Choice['model'], tried: TriedBeliefs, leads: boolean): Entry[] {
  const { plain, analysis } = track;
  const choice = { ...plain, model };
  const entries: Entry[] = [{ name, choice, figure: expectedSetSize(track, tried, plain.u), favourite: leads }];
  if (!leads || analysis.u.kind !== 'auto') return entries;
  for (const kind of ['entropy', 'margin'] as const) {
    const u = { ...analysis.u, kind };
    const label = `${name}, scaled by ${CHOICES.u[kind].label.toLowerCase()}`;
    entries.push({ name: label, choice: { ...choice, u }, figure: expectedSetSize(track, tried, u) });
  }
  return entries;
}

/** Every candidate, with the mean set size to expect of it. */
export async function raceSets(track: Track, runtime: Runtime): Promise<Entry[]> {
  const { analysis, plain, training, rows } = track;
  if (analysis.model.kind === 'supplied') {
    const classifier = await fitClassifier({ ...analysis, ...plain }, training, rows, runtime);
    const { probabilities } = predictBeliefs(classifier, training, rows);
    const tried = { rows, y: gather(training.y, rows), classCount: training.classCount, probabilities };
    return entriesOf(track, 'The supplied model', analysis.model, tried, true);
  }
  const { job } = classJob(training, rows, analysis.seed);
  const classCount = outputCount(job.goal);
  if (classCount < 2) return [];
  const held = heldRows(job);
  const y = gather(job.examples.y, held);
  const loss = (outputs: Float64Array): number =>
    y.reduce((sum, code, i) => sum + surprise(outputs[i * classCount + code]), 0);
  const { runners, leader } = await runField(track, job, loss, runtime);
  return runners.flatMap((runner) => {
    const tried = { rows: held, y, classCount, probabilities: runner.outputs };
    return entriesOf(track, runner.name, runner.model, tried, runner === leader);
  });
}
