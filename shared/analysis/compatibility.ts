import { foldName } from '../names';
import type { Problem } from '../problem';
import { withDefaults } from './complete';
import { balancesClasses, isPlus } from './needs-fit';
import { outputColumns, uColumnNames } from './roles';
import type { Analysis, Settings } from './schema';

interface Rule {
  /** The keys that clash. The first is the one to change. */
  keys: (keyof Settings)[];
  applies(analysis: Analysis): boolean;
  message: string;
  remedy: string;
  /** Something is still to be filled in; no choice is wrong, so none is disabled. */
  unfinished?: true;
}

const DETECTORS: string[] = ['isolation-forest', 'knn', 'mahalanobis'];

const among = (name: string | undefined, names: string[]): boolean =>
  name !== undefined && names.some((other) => foldName(other) === foldName(name));
const groupColumns = ({ groups }: Analysis): string[] => groups.map(({ column }) => column);
const hasU = ({ u }: Analysis): boolean => u.kind !== 'none' && u.kind !== 'auto';
const supplied = ({ model }: Analysis): boolean => model.kind === 'supplied';
const takesEnds = ({ method }: Analysis): boolean => method.kind === 'cqr' || method.kind === 'as-given';

/** `auto` can then only choose cqr. */
const hasOnlyEnds = ({ model, method }: Analysis): boolean =>
  method.kind === 'auto' && model.kind === 'supplied' && !model.prediction && Boolean(model.lower && model.upper);

function lacksOutputs(analysis: Analysis): boolean {
  const { task, model, method } = analysis;
  if (model.kind !== 'supplied') return false;
  if (task === 'outliers') return !model.score;
  if (task === 'classification') return !model.score === (Object.keys(model.probabilities ?? {}).length === 0);
  const hasEnds = Boolean(model.lower && model.upper);
  return takesEnds(analysis) ? !hasEnds : !model.prediction && !(hasEnds && method.kind === 'auto');
}

/** What can't be combined: the one table behind the command's refusals and the app's disabled controls. */
const RULES: Rule[] = [
  {
    keys: ['target'],
    applies: ({ task, target }) => task !== 'outliers' && !target,
    message: 'No target is chosen.',
    remedy: 'Name the column that holds the outcome as the target.',
    unfinished: true,
  },
  {
    keys: ['u'],
    applies: ({ u }) => u.kind === 'column' && !u.column,
    message: 'No column is chosen for u.',
    remedy: 'Name the column that holds it.',
    unfinished: true,
  },
  {
    keys: ['split'],
    applies: ({ split }) => split.kind !== 'random' && !split.column,
    message: 'No column is chosen for the split.',
    remedy: 'Name the column to split by.',
    unfinished: true,
  },
  {
    keys: ['outlierValue'],
    applies: ({ task, target, outlierValue }) => task === 'outliers' && !target !== (outlierValue === undefined),
    message: 'Known outliers need both a label column and the value in it that marks them.',
    remedy: 'Give both "target" and "outlierValue", or neither if every row is clean.',
    unfinished: true,
  },
  {
    keys: ['outlierValue', 'task'],
    applies: ({ task, outlierValue }) => task !== 'outliers' && outlierValue !== undefined,
    message: 'Only outlier detection has an outlier value.',
    remedy: 'Remove "outlierValue".',
  },
  {
    keys: ['model', 'task'],
    applies: ({ task, model: { kind } }) =>
      kind !== 'supplied' && kind !== 'auto' && DETECTORS.includes(kind) !== (task === 'outliers'),
    message: 'Outliers are found by a detector, and outcomes are predicted by a model: neither does the other’s job.',
    remedy: 'Choose isolation-forest, knn or mahalanobis for outliers, and boosting, forest or linear otherwise.',
  },
  {
    keys: ['method', 'task'],
    applies: (analysis) => analysis.task !== 'regression' && takesEnds(analysis),
    message: 'cqr and as-given work on intervals, so on regression only.',
    remedy: 'Choose the split method.',
  },
  {
    keys: ['method', 'task'],
    applies: (analysis) => analysis.task === 'outliers' && isPlus(analysis),
    message: 'Outlier detection has no cv+ or jackknife+.',
    remedy: 'Choose the split method.',
  },
  {
    keys: ['method', 'model'],
    applies: (analysis) => supplied(analysis) && isPlus(analysis),
    message: 'cv+ and jackknife+ refit the model many times, and a supplied model can’t be refitted.',
    remedy: 'Choose the split method, or a model that Equicover fits.',
  },
  {
    keys: ['method', 'model'],
    applies: (analysis) => analysis.method.kind === 'as-given' && !supplied(analysis),
    message: 'as-given audits the file’s own intervals, so it needs a supplied model.',
    remedy: 'Choose a supplied model and name its "lower" and "upper" columns.',
  },
  {
    keys: ['method', 'model'],
    applies: ({ method, model }) => method.kind === 'cqr' && (model.kind === 'linear' || model.kind === 'forest'),
    message: 'cqr needs quantiles, which the linear and forest models don’t give.',
    remedy: 'Choose boosting, or supplied "lower" and "upper" columns.',
  },
  {
    keys: ['model'],
    applies: lacksOutputs,
    message: 'The supplied model does not name the columns that this task and method read.',
    remedy:
      'Name "prediction" for split, "lower" and "upper" for cqr and as-given, ' +
      'either "probabilities" or "score" for classification, and "score" for outliers.',
    unfinished: true,
  },
  {
    keys: ['method', 'task'],
    applies: ({ task, method: { score, randomized, rankPenalty, kReg, neverEmpty } }) =>
      task !== 'classification' && [score, randomized, rankPenalty, kReg, neverEmpty].some((key) => key !== undefined),
    message: 'score, randomized, rankPenalty, kReg and neverEmpty shape prediction sets, so classification only.',
    remedy: 'Remove them from "method".',
  },
  {
    keys: ['method', 'task'],
    applies: ({ task, method }) => task !== 'outliers' && method.control !== undefined,
    message: 'Only outlier detection has a "control".',
    remedy: 'Remove it from "method".',
  },
  {
    keys: ['u', 'task'],
    applies: (analysis) => analysis.task === 'outliers' && hasU(analysis),
    message: 'Outlier scores are not scaled by a difficulty u.',
    remedy: 'Set u to none.',
  },
  {
    keys: ['u', 'method', 'model'],
    applies: (analysis) => (takesEnds(analysis) || hasOnlyEnds(analysis)) && hasU(analysis),
    message: 'cqr and as-given intervals already vary in width, so they take no u.',
    remedy: 'Set u to none, or choose the split method.',
  },
  {
    keys: ['u', 'task'],
    applies: ({ task, u }) => task === 'regression' && (u.kind === 'entropy' || u.kind === 'margin'),
    message: 'entropy and margin are read from class probabilities, so they are for classification only.',
    remedy: 'Choose another u, such as likelihood.',
  },
  {
    keys: ['u', 'task'],
    applies: ({ task, u }) =>
      task === 'classification' && !['none', 'auto', 'column', 'entropy', 'margin'].includes(u.kind),
    message: 'This u is learned from numeric errors, which classification doesn’t have.',
    remedy: 'Choose none, entropy or margin.',
  },
  {
    keys: ['u', 'model'],
    applies: (analysis) => supplied(analysis) && analysis.u.kind === 'perturbation',
    message: 'perturbation asks the model about altered rows, and a supplied model can’t be called.',
    remedy: 'Choose another u, such as likelihood.',
  },
  {
    keys: ['surrogate', 'method'],
    applies: (analysis) => analysis.surrogate !== undefined && !isPlus(analysis),
    message: 'A surrogate imitates cv+ or jackknife+, and no other method needs one.',
    remedy: 'Remove the surrogate, or choose cv+.',
  },
  {
    keys: ['balance', 'task'],
    applies: (analysis) => analysis.task !== 'classification' && balancesClasses(analysis),
    message: 'Only classification has classes to balance.',
    remedy: 'Balance by groups.',
  },
  {
    keys: ['balance', 'method'],
    applies: (analysis) => analysis.balance === 'overlapping' && isPlus(analysis),
    message: 'Overlapping balance has no guarantee with cv+ or jackknife+.',
    remedy: 'Balance by groups, or choose split or cqr.',
  },
  {
    keys: ['calibrationConfidence', 'method'],
    applies: (analysis) =>
      analysis.calibrationConfidence !== undefined && (isPlus(analysis) || analysis.method.kind === 'as-given'),
    message: 'Calibration confidence holds for split and cqr only.',
    remedy: 'Remove "calibrationConfidence", or choose one of those methods.',
  },
  {
    keys: ['calibrationConfidence', 'balance'],
    applies: ({ calibrationConfidence, balance }) => calibrationConfidence !== undefined && balance === 'overlapping',
    message: 'Calibration confidence raises a rank, and overlapping thresholds are not ranks.',
    remedy: 'Remove "calibrationConfidence", or balance by groups.',
  },
  {
    keys: ['method', 'smallGroups', 'balance', 'calibrationConfidence'],
    applies: ({ method, smallGroups, balance, calibrationConfidence }) =>
      method.control === 'fdr' &&
      (smallGroups === 'pooled' || balance === 'overlapping' || calibrationConfidence !== undefined),
    message:
      'Controlling the false discovery rate (fdr) needs a valid p-value for every row, ' +
      'which pooled small groups, overlapping balance and calibration confidence don’t give.',
    remedy: 'Control false alarms instead, or drop that option.',
  },
  {
    keys: ['method', 'split'],
    applies: ({ method, split }) => method.control === 'fdr' && split.unit !== undefined,
    message:
      'The false discovery rate (fdr) is over all rows, and with a unit only one random row of each has a valid p-value.',
    remedy: 'Control false alarms instead, or use a file with one row for each unit.',
  },
  {
    keys: ['repeats', 'method', 'surrogate'],
    applies: (analysis) =>
      analysis.repeats !== undefined &&
      ((isPlus(analysis) && !analysis.surrogate) || analysis.method.kind === 'as-given'),
    message: 'Repeats redraw the calibration rows of a fixed model; cv+, jackknife+ and as-given set none aside.',
    remedy: 'Remove "repeats", or choose split or cqr.',
  },
  {
    keys: ['transform', 'bounds', 'decisionThreshold', 'task'],
    applies: ({ task, transform, bounds, decisionThreshold }) =>
      task !== 'regression' && (transform !== 'none' || bounds !== undefined || decisionThreshold !== undefined),
    message: 'transform, bounds and decisionThreshold describe a numeric target, so regression only.',
    remedy: 'Remove them.',
  },
  {
    keys: ['bounds'],
    applies: ({ bounds }) => (bounds?.min ?? -Infinity) >= (bounds?.max ?? Infinity),
    message: 'The lower bound is not below the upper bound.',
    remedy: 'Make "min" less than "max".',
  },
  {
    keys: ['split'],
    applies: ({ split }) => split.kind !== 'column' && (split.train ?? 0) + (split.calibration ?? 0) > 1 + 1e-9,
    message: 'The train and calibration shares add up to more than 1.',
    remedy: 'Lower them: what is left over becomes the test rows.',
  },
  {
    keys: ['groups'],
    applies: (analysis) => new Set(groupColumns(analysis).map(foldName)).size < analysis.groups.length,
    message: 'A group column is listed twice.',
    remedy: 'List each column once.',
  },
  {
    keys: ['balanceOn'],
    applies: (analysis) => analysis.balanceOn.some((name) => !among(name, groupColumns(analysis))),
    message: '"balanceOn" names a column that is not among the groups.',
    remedy: 'Add the column to "groups", or remove it from "balanceOn".',
    unfinished: true,
  },
  {
    keys: ['groups', 'target'],
    applies: (analysis) => among(analysis.target, groupColumns(analysis)),
    message: 'The target can’t be a group column: it is unknown when a new row is answered.',
    remedy: 'Remove it from the groups. Classes are audited anyway, and "decisionThreshold" splits a numeric target.',
  },
  {
    keys: ['target', 'features', 'model', 'u'],
    applies: (analysis) =>
      among(analysis.target, [...(analysis.features ?? []), ...outputColumns(analysis), ...uColumnNames(analysis)]),
    message: 'The target is also named as a feature, a supplied output or u, which would give the answer away.',
    remedy: 'Use the target column as the target only.',
  },
];

function brokenRules(settings: Settings): Rule[] {
  const analysis = withDefaults(settings);
  return RULES.filter((rule) => rule.applies(analysis));
}

/** Why these settings can't be run; empty when they can. */
export function conflictsOf(settings: Settings): Problem[] {
  return brokenRules(settings).map(({ keys, message, remedy, unfinished }) => ({
    code: unfinished ? 'incomplete' : 'incompatible',
    key: keys[0],
    message,
    remedy,
  }));
}

/** The reason to disable a choice: a clash between what it changes and the other settings. */
export function whyNot(settings: Settings, change: Partial<Settings>): string | undefined {
  const clashes = ({ keys, unfinished }: Rule): boolean => !unfinished && keys.some((key) => key in change);
  return brokenRules({ ...settings, ...change }).find(clashes)?.message;
}
