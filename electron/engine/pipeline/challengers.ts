import { asChallenger } from '#shared/analysis/challengers';
import type { Model } from '#shared/analysis/model';
import type { ChallengerAudit } from '#shared/results/comparisons';
import type { Summary } from '#shared/results/summary';
import { problemOf, refuse } from '#shared/problem';
import { withChallenger } from '#shared/wording/problems/challengers';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import { comparisonsOf, testByLevel, type Tested } from '../audit/comparisons';
import type { BoundAnalysis } from '../data/bind';
import { evaluate, type Evaluation } from '../methods/evaluate';
import type { Runtime } from '../runtime';
import { taskOf } from '../tasks/tasks';
import { createModelStages, type SharedRows } from './model-stages';
import { stage } from './stage';

/** `asked` is the analysis before any automatic choice, which each challenger makes for itself. */
type Judge<Result> = (asked: BoundAnalysis, rows: SharedRows, test: Evaluation, runtime: Runtime) => Promise<Result>;

type Judged = Omit<ChallengerAudit, 'name'> & { tested: Tested[]; leaks: boolean };

function createChallenger(model: Model): Judge<Judged> {
  const stages = createModelStages();
  /** The paired tests read no threshold, so they are kept for as long as the predictions and the rows stand. */
  const tests = stage((): { tested?: Tested[] } => ({}));
  return async (asked, rows, test, runtime) => {
    const own = asChallenger(asked, model);
    const split = await stages.split(own, rows, runtime);
    const { analysis, scored, tested } = await stages.score(own, split, runtime);
    const faults = await stages.checkData(split.cohort, analysis, runtime);
    const evaluation = await evaluate({ ...scored, analysis }, tested, faults, runtime);
    const kept = await tests(null, [test.predictions, tested.predictions, test.batch], runtime);
    kept.tested ??= testByLevel(taskOf(analysis).pairedTests([test, evaluation]), test.batch, runtime);
    return {
      model: analysis.model,
      overall: evaluation.audit.overall,
      groups: evaluation.audit.groups.filter(({ kind }) => kind === 'level'),
      tested: kept.tested,
      leaks: faults.some(({ code }) => code === 'leakage'),
    };
  };
}

type Challenge = Pick<Summary, 'challengers' | 'comparisons'> & { warnings: CodedWarning[] };

/** Calibrates each challenger as the model was, and holds it against the model on the same test rows. */
export function createChallengers(): Judge<Challenge> {
  /** By model, so that to rename or remove one challenger refits no other. */
  let judges = new Map<string, Judge<Judged>>();
  return async (asked, rows, test, runtime) => {
    const { challengers = [] } = asked;
    const keys = challengers.map(({ model }) => JSON.stringify(model));
    judges = new Map(keys.map((key, i) => [key, judges.get(key) ?? createChallenger(challengers[i].model)]));
    if (challengers.length === 0) return { warnings: [] };
    const judged: (Judged & { name: string })[] = [];
    for (const [i, { name }] of challengers.entries()) {
      try {
        judged.push({ name, ...(await judges.get(keys[i])!(asked, rows, test, runtime)) });
      } catch (thrown) {
        const problem = problemOf(thrown);
        if (!problem || problem.code === 'cancelled') throw thrown;
        // Its fixes would change the model, and not the challenger.
        refuse({ ...problem, key: 'challengers', message: withChallenger(name, problem.message), fixes: undefined });
      }
    }
    return {
      challengers: judged.map(({ name, model, overall, groups }) => ({ name, model, overall, groups })),
      comparisons: comparisonsOf(judged),
      warnings: judged
        .filter(({ leaks }) => leaks)
        .map(({ name }) => ({ code: 'challenger-leakage', facts: { name } })),
    };
  };
}
