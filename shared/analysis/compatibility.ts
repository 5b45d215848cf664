import { foldName } from '../names';
import type { Problem } from '../problem';
import { DIFFICULTIES, METHODS, MODELS, setupOf, TASKS } from '../specs/catalogue';
import { neededColumn } from '../specs/option';
import type { Conflict, Place, Setup, Spec, Values } from '../specs/spec';
import { withChallenger } from '../wording/problems/challengers';
import { asChallenger } from './challengers';
import { DEFAULTS, withDefaults } from './complete';
import { groupConflicts } from './group-conflicts';
import { outputColumns, uColumnNames } from './roles';
import type { Analysis, Settings } from './schema';

type Rule = Conflict<Analysis>;

/** The names in the analysis file of the specs that pass a test, as a list in words. */
function kinds<S extends Spec>(specs: Record<string, S>, last: 'and' | 'or', test: (spec: S) => unknown): string {
  const names = Object.keys(specs).filter((kind) => !specs[kind].automatic && test(specs[kind]));
  return names.join(', ').replace(/, (?!.*,)/, ` ${last} `);
}

const crossMethods = (last: 'and' | 'or'): string => kinds(METHODS, last, (spec) => spec.calibration === 'cross');
const heldOutMethods = (last: 'and' | 'or'): string => kinds(METHODS, last, (spec) => spec.calibration === 'held-out');
const endMethods = kinds(METHODS, 'and', ({ ends }) => ends);

const among = (name: string | undefined, names: string[]): boolean =>
  name !== undefined && names.some((other) => foldName(other) === foldName(name));
const groupColumns = ({ groups }: Analysis): string[] => groups.map(({ column }) => column);

function lacksColumn(spec: Spec, values: Values): boolean {
  const needed = neededColumn(spec);
  return needed !== undefined && !values[needed.key];
}

/** With two ends and no prediction in the file, an automatic choice can only start from the ends. */
function startsFromEnds({ method, analysis: { model } }: Setup): boolean {
  return Boolean(method.ends || (method.automatic && model.lower && model.upper && !model.prediction));
}

/** A rule for each set of keys that a task adds: a task that does not add them too refuses them. */
function otherTasksKeys(place: Place, holdersOf: (analysis: Analysis) => Values[], key?: keyof Settings): Rule[] {
  return Object.entries(TASKS).flatMap(([name, { adds, elsewhere }]) => {
    const added = Object.keys(adds[place] ?? {});
    const isSet = (holder: Values, option: string): boolean =>
      holder[option] !== undefined && holder[option] !== (DEFAULTS as Values)[option];
    return (elsewhere?.[place] ? [added] : added.map((option) => [option])).map((options) => ({
      keys: [...(key ? [key] : options), 'task'],
      applies: ({ task, analysis }) =>
        options.some(
          (option) => !task.adds[place]?.[option] && holdersOf(analysis).some((each) => isSet(each, option)),
        ),
      message: `"${options[0]}" is for the ${name} task only.`,
      remedy: key ? `Remove it from "${key}".` : 'Remove it.',
      ...elsewhere?.[place],
    }));
  });
}

/** The conflicts that follow from the specs' properties, in order. A name stands for the chosen spec's own conflicts. */
const RULES: (Rule | Exclude<keyof Setup, 'analysis'>)[] = [
  {
    keys: ['target'],
    applies: ({ task, analysis }) => !task.target.none && !analysis.target,
    message: 'No target is chosen.',
    remedy: 'Name the column that holds the outcome as the target.',
    unfinished: true,
  },
  {
    keys: ['u'],
    applies: ({ u, analysis }) => lacksColumn(u, analysis.u),
    message: 'No column is chosen for u.',
    remedy: 'Name the column that holds it.',
    unfinished: true,
  },
  {
    keys: ['split'],
    applies: ({ split, analysis }) => lacksColumn(split, analysis.split),
    message: 'No column is chosen for the split.',
    remedy: 'Name the column to split by.',
    unfinished: true,
  },
  {
    keys: ['model', 'task'],
    applies: ({ task, model }) => model.type !== undefined && model.type !== task.modelType,
    message: 'Outliers are found by a detector, and outcomes are predicted by a model: neither does the other’s job.',
    remedy: `Choose ${kinds(MODELS, 'or', ({ type }) => type === 'detector')} for outliers, and boosting, forest or linear otherwise.`,
  },
  ...otherTasksKeys('model', ({ model }) => [model], 'model'),
  {
    keys: ['method', 'task'],
    applies: ({ task, method }) => Boolean(method.ends) && !(method.calibration ? task.intervals : task.asGiven),
    message: `${endMethods} work on intervals, so on regression only.`,
    remedy: 'Choose the split method.',
  },
  {
    keys: ['method', 'task'],
    applies: ({ task, method }) => method.calibration === 'cross' && !task.crossConformal,
    message: `This task has no ${crossMethods('or')}.`,
    remedy: 'Choose the split method.',
  },
  {
    keys: ['method', 'model'],
    applies: ({ model, method }) => method.calibration === 'cross' && !model.fitted,
    message: `${crossMethods('and')} refit the model many times, and a supplied model can’t be refitted.`,
    remedy: 'Choose the split method, or a model that Equicover fits.',
  },
  'method',
  'model',
  ...otherTasksKeys('method', ({ method }) => [method], 'method'),
  {
    keys: ['u', 'task'],
    applies: ({ task, u }) => u.source !== undefined && !task.difficulty,
    message: 'The scores of this task are not scaled by a difficulty u.',
    remedy: 'Set u to none.',
  },
  {
    keys: ['u', 'method', 'model'],
    applies: (setup) => setup.u.source !== undefined && startsFromEnds(setup),
    message: `${endMethods} intervals already vary in width, so they take no u.`,
    remedy: 'Set u to none, or choose the split method.',
  },
  {
    keys: ['u', 'task'],
    applies: ({ task, u }) => task.difficulty === 'errors' && u.source === 'probabilities',
    message: `${kinds(DIFFICULTIES, 'and', ({ source }) => source === 'probabilities')} are read from class probabilities, so they are for classification only.`,
    remedy: 'Choose another u, such as likelihood.',
  },
  {
    keys: ['u', 'task'],
    applies: ({ task, u }) => task.difficulty === 'probabilities' && u.source === 'errors',
    message: 'This u is learned from numeric errors, which classification doesn’t have.',
    remedy: `Choose ${kinds(DIFFICULTIES, 'or', ({ source }) => !source || source === 'probabilities')}.`,
  },
  'u',
  {
    keys: ['surrogate', 'method'],
    applies: ({ method, analysis }) => analysis.surrogate !== undefined && method.calibration !== 'cross',
    message: `A surrogate imitates ${crossMethods('or')}, and no other method needs one.`,
    remedy: 'Remove the surrogate, or choose cv+.',
  },
  {
    keys: ['balance', 'task'],
    applies: ({ task, balance }) => Boolean(balance.byClass) && !task.classes,
    message: 'Only classification has classes to balance.',
    remedy: 'Balance by groups.',
  },
  {
    keys: ['balance', 'method'],
    applies: ({ method, balance }) => Boolean(balance.joint) && method.calibration === 'cross',
    message: `Overlapping balance has no guarantee with ${crossMethods('or')}.`,
    remedy: `Balance by groups, or choose ${heldOutMethods('or')}.`,
  },
  {
    keys: ['calibrationConfidence', 'method'],
    applies: ({ method, analysis }) =>
      analysis.calibrationConfidence !== undefined && method.calibration !== 'held-out',
    message: `Calibration confidence holds for ${heldOutMethods('and')} only.`,
    remedy: 'Remove "calibrationConfidence", or choose one of those methods.',
  },
  {
    keys: ['calibrationConfidence', 'balance'],
    applies: ({ balance, analysis }) => analysis.calibrationConfidence !== undefined && Boolean(balance.joint),
    message: 'Calibration confidence raises a rank, and overlapping thresholds are not ranks.',
    remedy: 'Remove "calibrationConfidence", or balance by groups.',
  },
  'balance',
  'task',
  {
    keys: ['repeats', 'method', 'surrogate'],
    applies: ({ method: { calibration }, analysis: { repeats, surrogate } }) =>
      repeats !== undefined && (!calibration || (calibration === 'cross' && !surrogate)),
    message: `Repeats redraw the calibration rows of a fixed model; ${kinds(METHODS, 'and', ({ calibration }) => calibration !== 'held-out')} set none aside.`,
    remedy: `Remove "repeats", or choose ${heldOutMethods('or')}.`,
  },
  ...otherTasksKeys('settings', (analysis) => [analysis]),
  'split',
  {
    keys: ['split'],
    applies: ({ analysis: { split } }) => 'train' in split && (split.train ?? 0) + (split.calibration ?? 0) > 1 + 1e-9,
    message: 'The train and calibration shares add up to more than 1.',
    remedy: 'Lower them: what is left over becomes the test rows.',
  },
  ...otherTasksKeys('group', ({ groups }) => groups, 'groups'),
  {
    keys: ['groups'],
    applies: ({ analysis }) => new Set(groupColumns(analysis).map(foldName)).size < analysis.groups.length,
    message: 'A group column is listed twice.',
    remedy: 'List each column once.',
  },
  {
    keys: ['challengers'],
    applies: ({ analysis: { challengers = [] } }) =>
      new Set(challengers.map(({ name }) => name.trim()).filter(Boolean)).size < challengers.length,
    message: 'A challenger has no name, or the name of another.',
    remedy: 'Give each challenger a name of its own.',
    unfinished: true,
  },
  {
    keys: ['balanceOn'],
    applies: ({ analysis }) => analysis.balanceOn.some((name) => !among(name, groupColumns(analysis))),
    message: '"balanceOn" names a column that is not among the groups.',
    remedy: 'Add the column to "groups", or remove it from "balanceOn".',
    unfinished: true,
  },
  {
    keys: ['groups', 'target'],
    applies: ({ analysis }) => among(analysis.target, groupColumns(analysis)),
    message: 'The target can’t be a group column: it is unknown when a new row is answered.',
    remedy: 'Remove it from the groups. Classes are audited anyway, and "decisionThreshold" splits a numeric target.',
  },
  {
    keys: ['target', 'features', 'model', 'u'],
    applies: ({ analysis }) =>
      among(analysis.target, [...(analysis.features ?? []), ...outputColumns(analysis), ...uColumnNames(analysis)]),
    message: 'The target is also named as a feature, a supplied output or u, which would give the answer away.',
    remedy: 'Use the target column as the target only.',
  },
];

function brokenBy(analysis: Analysis): Rule[] {
  const setup = setupOf(analysis);
  const rules = RULES.flatMap((rule): Rule[] => (typeof rule === 'string' ? (setup[rule].conflicts ?? []) : [rule]));
  return [...rules, ...groupConflicts(analysis)].filter((rule) => rule.applies(setup));
}

/** The model's conflicts, then those that only a challenger has in its place. */
function brokenRules(settings: Settings): Rule[] {
  const analysis = withDefaults(settings);
  const own = brokenBy(analysis);
  const ofChallengers = (analysis.challengers ?? []).flatMap(({ name, model }) =>
    brokenBy(asChallenger(analysis, model))
      .filter((rule) => !own.some(({ message }) => message === rule.message))
      .map((rule) => ({
        ...rule,
        keys: ['challengers', ...rule.keys.filter((key) => key !== 'model')],
        message: withChallenger(name, rule.message),
      })),
  );
  return [...own, ...ofChallengers];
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
