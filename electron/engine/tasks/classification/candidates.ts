import type { Difficulty } from '#shared/analysis/difficulty';
import { scaledSetsName } from '#shared/wording/race';
import { measureU } from '../../difficulty/estimators';
import type { Runtime } from '../../runtime';
import type { Candidate, Contest, Search, SearchSettings } from '../../selection/candidate';
import { plainChoice } from '../../selection/choose';
import { likelyThresholds } from '../../stats/likely-thresholds';
import { countBelow } from '../../stats/select';
import { classScorer } from './class-scores';
import { fitClassU } from './classifier';
import { type TriedClassifier, type TriedProbabilities, tryClassifiers } from './try-classifiers';

async function expectedSetSize(
  { analysis, training }: Search,
  { rows, y, classCount, probabilities }: TriedProbabilities,
  u: Difficulty,
  runtime: Runtime,
): Promise<number> {
  const query = { inputs: training, rows, prediction: probabilities };
  const fitted = await fitClassU({ ...analysis, u }, training, rows, () => query, runtime);
  const difficulty = measureU(fitted.u, query, fitted.floor);
  const scorer = classScorer(classCount, analysis);
  const scores = new Float64Array(probabilities.length);
  rows.forEach((row, i) => scores.set(scorer(probabilities, i * classCount, difficulty[i], row), i * classCount));
  const thresholds = likelyThresholds(
    y.map((code, i) => scores[i * classCount + code]),
    analysis.alpha,
  );
  // A score is in the set at every threshold that is not below it.
  const held = scores.reduce((sum, score) => sum + thresholds.length - countBelow(thresholds, score), 0);
  return held / thresholds.length / rows.length;
}

/** One model under the u in force and, if it leads and u is `auto`, under each u that probabilities give. */
async function scaledCandidates(
  search: Search,
  { name, model, leads, ...tried }: TriedClassifier,
  runtime: Runtime,
): Promise<Candidate[]> {
  const { plain, analysis } = search;
  const choice = { ...plain, model };
  const candidates: Candidate[] = [
    { name, choice, figure: await expectedSetSize(search, tried, plain.u, runtime), favourite: leads },
  ];
  if (!leads || analysis.u.kind !== 'auto') return candidates;
  for (const kind of ['entropy', 'margin'] as const) {
    const u = { ...analysis.u, kind };
    candidates.push({
      name: scaledSetsName(name, kind),
      choice: { ...choice, u },
      figure: await expectedSetSize(search, tried, u, runtime),
    });
  }
  return candidates;
}

export function setContest(settings: SearchSettings): Contest {
  return {
    plain: plainChoice(settings),
    measure: 'setSize',
    async candidates(search, _, runtime) {
      const tried = await tryClassifiers(search, runtime);
      return (await Promise.all(tried.map((each) => scaledCandidates(search, each, runtime)))).flat();
    },
  };
}
