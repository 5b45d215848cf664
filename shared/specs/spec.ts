import type * as z from 'zod';
import type { HelpBlock, HelpTopic } from '../help/topic';

/** Schemas by key. One made with `option` has a control on screen. */
export type Options = Record<string, z.ZodType>;
export type Values = Record<string, unknown>;

/** An analysis as a spec sees it. The precise type, `Analysis`, is derived from the specs, so they can't name it. */
export type AnyAnalysis = Values &
  Record<'model' | 'method' | 'u' | 'split', Values> & { alpha: number; balanceOn: string[] };

/** An analysis with the spec of each of its main choices. */
export interface Setup<Analysis = AnyAnalysis> {
  analysis: Analysis;
  task: TaskSpec;
  model: ModelSpec;
  method: MethodSpec;
  u: DifficultySpec;
  balance: BalanceSpec;
  split: Spec;
}

/** What a spec may ask of a column of the table. */
export interface ColumnFacts {
  name: string;
  type: 'number' | 'category' | 'date' | 'text';
  distinct: number;
  /** Label and count, commonest first. */
  levels?: [string, number][];
}

/** A number with more distinct values than this is a measurement, and not a code for a class or a group. */
export const FEW_VALUES = 12;

/** Settings that can't be run. */
export interface Conflict<Analysis = AnyAnalysis> {
  /** The top-level keys that clash. The first is the one to change. */
  keys: string[];
  applies(setup: Setup<Analysis>): boolean;
  message: string;
  remedy: string;
  /** Something is still to be filled in; no choice is wrong, so none is disabled. */
  unfinished?: true;
}

export interface Choice {
  label: string;
  /** What it does, in plain words. */
  sentence: string;
  /** What it means for the guarantee. */
  guarantee: string;
  /** Its definition, for the table in the help. */
  formula?: string;
  /** It stands for whichever choice does best on the train rows. */
  automatic?: true;
}

export interface Spec extends Choice {
  /** Choices are offered in this order. */
  position?: number;
  options?: Options;
  /** What it excludes, beyond what follows from its properties. */
  conflicts?: Conflict[];
  /** Shown in the help, under the table of its kind. */
  help?: HelpBlock[];
  /** Why it leaves these settings with no guarantee, if it does. */
  voids?(setup: Setup): { code: string; reason: string } | undefined;
}

export interface ModelSpec extends Spec {
  /** Equicover fits it, and so can refit it and ask it about any row. */
  fitted: boolean;
  /** It serves the tasks that use this type of model. Absent: every task. */
  type?: 'predictor' | 'detector';
  /** It can give a lower and an upper end. */
  quantiles?: true;
  /** Its own trees can stand for an ensemble of refits. */
  bagged?: true;
}

export interface MethodSpec extends Spec {
  /** Where its scores come from: rows set aside, or models that are each blind to some rows. Absent: it only audits. */
  calibration?: 'held-out' | 'cross';
  /** It starts from a lower and an upper end, and so takes no u. */
  ends?: true;
  /** Defaults that depend on its other options. */
  defaults?(method: Values): Values;
  /** Its guarantee in full, if that is weaker than split conformal's. */
  promise?(setup: Setup): string;
}

export interface DifficultySpec extends Spec {
  /** What it is worked out from. Absent: nothing, or it is automatic. */
  source?: 'file' | 'errors' | 'probabilities';
  /** It is learned from errors, but without the feature columns. */
  ignoresFeatures?: true;
}

export interface BalanceSpec extends Spec {
  byGroup?: true;
  byClass?: true;
  /** Its thresholds are solved for together, and are not ranks among scores. */
  joint?: true;
  /** Its guarantee is for each level of each column, and not for their combinations. */
  levelsOnly?: true;
  /** Everyone gets the same threshold. */
  oneThreshold?: true;
  /** For whom the guarantee holds. `columns` lists the balanced columns in words. */
  scope(columns: string, several: boolean): string;
}

/** A column of a supplied model, other than a class's probability. */
export type Output = 'prediction' | 'lower' | 'upper' | 'score';

/** Where a task can add keys: at the top, in "method", in a supplied "model", and in each of "groups". */
export type Place = 'settings' | 'method' | 'model' | 'group';

export interface TaskSpec extends Spec {
  modelType: 'predictor' | 'detector';
  /** What a u can be worked out from, besides a column. Absent: the task takes no u. */
  difficulty?: 'errors' | 'probabilities';
  intervals?: true;
  classes?: true;
  /** It has CV+ and Jackknife+. */
  crossConformal?: true;
  /** What a file can supply to be audited as given, as a plural noun. */
  asGiven?: string;

  /** Its own keys. Other tasks refuse them, in the words of `elsewhere` if there are any. */
  adds: Partial<Record<Place, Options>>;
  elsewhere?: Partial<Record<Place, Pick<Conflict, 'message' | 'remedy'>>>;
  /** The title over its top-level keys on the Method screen. */
  settingsTitle?: string;
  /** What it takes where the settings are silent. `balance` is for when there are groups. */
  defaults(given: Values & { method: Values }): Values & { model: Values; method?: Values };

  /** Shared settings that mean something else here, so the app clears them when this task is chosen or left. */
  startsAfresh?: string[];
  /** What the app changes along with a choice. `before` is undefined if the task was another; `given` has no defaults. */
  follow?(before: Setup | undefined, after: Setup, given: Values): Values;
  /** The outcome of the rows that the planner counts, if it does not count them all. */
  countedOutcome?(
    setup: Setup,
  ):
    | { value: number; noun: string }
    | undefined; /** The settings that must be restated for another model to stand in this one's place. */
  forChallenger?(analysis: AnyAnalysis, model: Values): Values;

  target: {
    label: string;
    hint: string;
    /** The same, in the list of a column's roles. */
    role: Pick<Choice, 'label' | 'sentence'>;
    /** What having no target is called, if that is allowed. */
    none?: string;
    /** Whether such a column can be the target. If not, choosing it on screen changes the task. */
    suits(column: ColumnFacts): boolean;
    /** The settings that the app starts with when the task, or its target, is chosen or cleared. */
    guess?(column: ColumnFacts | undefined): Values;
  };
  supplied: {
    outputs: Partial<Record<Output, Pick<Choice, 'label' | 'sentence'>>>;
    /** The outputs that have a control, given how many levels the target has. Default: all. */
    shown?(setup: Setup, levels: number): Output[];
    isComplete(setup: Setup): boolean;
    /** Whether something must still be fitted to these outputs. */
    needsFit?(model: Values): boolean;
    /** The settings to change when an output is named on screen. Default: it replaces the other outputs. */
    withOutput?(setup: Setup, output: Values): Values;
    /** The settings that carry another task's supplied model over to this one, where that makes sense. */
    adopt?(model: Values): Values | undefined;
    /** With a target of this many values, a prediction leads here from a task that takes none. The words name that role. */
    invites?: { levels: number } & Pick<Choice, 'label' | 'sentence'>;
  };
  /** The control for α, which shows 1 − α if `complement` is set. */
  goal(setup: Setup): { label: string; hint: string; complement?: true };
  /** The label of the second table. */
  newRows: string;

  /** The guarantee as a clause. `share` is the coverage that the method promises, in words. */
  promise(setup: Setup, share: string): string;
  /** The guarantee in full, when it is about a batch of rows as a whole and so about no group. */
  batchPromise?(setup: Setup): string | undefined;
  /** The rows that the guarantee is about. */
  subjects: string;
  assumes?: string[];
  doesNotSay(setup: Setup): string[];

  /** Its row of "Where to start" in the help, its topics there, and what it adds under "What is promised". */
  manual?: { start: [have: string, choose: string]; topics: HelpTopic[]; guarantee?: HelpBlock[] };
}
