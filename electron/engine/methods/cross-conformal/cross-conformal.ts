import { balancesClasses } from '#shared/analysis/needs-fit';
import type { Analysis, TaskName } from '#shared/analysis/schema';
import { balancedColumns, type Balancing } from '../../calibration/balancing';
import type { Stratum } from '../../calibration/stratum';
import { countedRows, learningRows } from '../../data/cohort';
import type { Runtime } from '../../runtime';
import { countByKey, gatherInts } from '../../stats/rows';
import { taskOf } from '../../tasks/tasks';
import type { Method } from '../method';
import type { FoldQuery } from './block';
import { fitFoldModels, timeRefits } from './fit-fold-models';
import { type FoldModels, predictInTurn } from './fold-models';
import { plusIntervals } from './intervals';
import { plusSets } from './sets';

type Aggregate = (
  query: FoldQuery,
  cells: Int32Array,
  balancings: Balancing[],
  analysis: Analysis,
  runtime: Runtime,
) => Promise<unknown[]>;

/** How the fold models' predictions become one answer, for the tasks that have such a rule. */
const AGGREGATES: Partial<Record<TaskName, Aggregate>> = { regression: plusIntervals, classification: plusSets };

/** Every row serves both to fit and to calibrate, as it is scored by a model that did not see its fold. */
const crossConformal: Method = {
  calibrates: true,
  roles(partition, automatic) {
    const fitted = learningRows(partition);
    return { fitted, scored: countedRows(partition, automatic ? partition.parts.calibration : fitted) };
  },
  fit: fitFoldModels,
  predict: async (predictions) => predictions,
  answer: ({ predictor, ...query }, ...rest) =>
    AGGREGATES[query.task]!({ ...query, foldModels: predictor as FoldModels }, ...rest),
  comparableOutputs: ({ task, predictor, inputs, rows }, places) =>
    predictInTurn(task, predictor as FoldModels, inputs, gatherInts(rows, places)),
};

/** Least squares and ridge have every leave-one-out fit in closed form, unless a u or a unit needs real refits. */
function hasClosedForm(analysis: Analysis): boolean {
  const { model, u, split } = analysis;
  return !taskOf(analysis).hasLabels && model.kind === 'linear' && u.kind === 'none' && !split.unit;
}

/** Jackknife+: a fold for each row. */
export const jackknifePlus: Method = {
  ...crossConformal,
  fitSettings: (analysis) => ({ closedForm: hasClosedForm(analysis) }),
  timing: { isSlow: (analysis) => !hasClosedForm(analysis), estimate: timeRefits },
};

/** CV+: a few folds, which must be equal among the rows behind each threshold. */
export const cvPlus: Method = {
  ...crossConformal,
  fitSettings(analysis) {
    const columns = balancedColumns(analysis);
    // Folds are made equal within every cell, so balancing on all of the group columns or on none gives the same folds.
    const foldStrata = {
      columns: columns.length < analysis.groups.length ? columns : [],
      byClass: balancesClasses(analysis) && !analysis.surrogate,
    };
    return { foldStrata };
  },
  faults({ sample: { folds }, strata }, { method }) {
    if (!folds || method.kind !== 'cv+' || !method.folds || method.foldColumn) return [];
    const isUnequal = ({ members, threshold }: Stratum): boolean => {
      const sizes = countByKey(folds, members, method.folds as number);
      return threshold < Infinity && Math.max(...sizes) - Math.min(...sizes) > 1;
    };
    return strata.some(isUnequal) ? [{ code: 'unequal-folds' }] : [];
  },
};
