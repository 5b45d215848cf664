import type { ModelOf } from '#shared/analysis/model';
import type { Analysis, Transform } from '#shared/analysis/schema';
import type { Audit } from '#shared/results/figures';
import type { Plots } from '#shared/results/plots';
import type { RowDetail } from '#shared/results/rows';
import type { NewRowFigures, Summary } from '#shared/results/summary';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import type { Drawn } from '../audit/along';
import type { Answered, Judgement } from '../audit/answered';
import type { FigureReader } from '../audit/audit';
import type { PairedTest } from '../audit/comparisons';
import type { Balancing, Calibrated } from '../calibration/balancing';
import type { Cohort } from '../data/cohort';
import type { Inputs, Training } from '../data/inputs';
import type { OutcomeReader, OutcomeSettings } from '../data/outcome';
import type { Table } from '../data/table';
import type { Recipe } from '../learners/recipe';
import type { Runtime } from '../runtime';
import type { SearchSettings, Selection } from '../selection/candidate';
import type { Rows } from '../stats/rows';
import type { Note, ResultColumn } from './row-results';

/** The settings that a score reads. */
export type ScoreSettings = Pick<Analysis, 'task' | 'model' | 'method' | 'transform' | 'seed'>;

/**
 * One kind of question, from its outcome to its figures. `Model` is what it fits, `Outputs` what that says of some rows
 * before calibration (arrays with a fixed number of values for each row), and `Answers` what calibration makes of it.
 */
export interface Task<Model = unknown, Outputs = object, Answers = unknown> {
  // From the table to a model's outputs.
  outcome: OutcomeReader;
  /** Reads a supplied model's columns, and checks their values in `rows`. */
  readSupplied(table: Table, rows: Rows, model: ModelOf<'supplied'>, transform: Transform): Partial<Inputs>;
  /** Settles every `auto`, on train rows alone. */
  choose(settings: SearchSettings, training: Training, rows: Rows, runtime: Runtime): Promise<Selection>;
  fit(recipe: Recipe, training: Training, rows: Rows, runtime: Runtime): Promise<Model>;
  predict(model: Model, inputs: Inputs, rows: Rows): Outputs;
  /** The options of a method that only shape the answers, so that changing one refits nothing. */
  answerOptions: string[];
  /** Whether the fitted model, u aside, stores the values of single train rows. */
  holdsRows?(recipe: Recipe): boolean;

  // From outputs to answers.
  /** The nonconformity score of each outcome in `y`, which is aligned with the outputs. */
  score(outputs: Outputs, y: Float64Array, settings: ScoreSettings): Float64Array;
  /** The outcomes whose calibration rows set thresholds, each apart. Absent or empty: all rows do, together. */
  calibratingOutcomes?(analysis: Analysis): number[];
  /** The fewest of those rows that can set a threshold. Absent: as many as the conformal rank takes. */
  leastCalibrationRows?(analysis: Analysis): number;
  thresholds(calibrated: Calibrated, analysis: Analysis, runtime: Runtime): Balancing;
  /** The inverse of the score: every outcome whose score is at most the row's threshold. */
  answer(outputs: Outputs, cells: Int32Array, balancing: Balancing, analysis: Analysis): Answers;
  /** What counts as covered. `y` is NaN where there is no outcome. */
  judge(answers: Answers, y: Float64Array, cells: Int32Array, balancing: Balancing, analysis: Analysis): Judgement;

  // From answers to results.
  figures(answered: Answered<Answers, Model>, runtime: Runtime): FigureReader;
  /** The parts of a summary that only this task has. */
  findings(answered: Answered<Answers, Model>, audit: Audit, runtime: Runtime): TaskFindings;
  /** How a challenger is held against the model. `pair` is the model, then the challenger, on the same rows. */
  pairedTests(pair: Answered<Answers, Model>[]): PairedTest[];
  /** The `cp_…` columns between the group and the note. */
  rowColumns(answered: Answered<Answers, Model>): ResultColumn[];
  rowNotes(answered: Answered<Answers, Model>): Note[];
  rowDetail(answered: Answered<Answers, Model>, place: number): Omit<RowDetail, 'row' | 'group'>;
  /** What can be said of a new table's answers without outcomes. `bounded` are its places with a finite threshold. */
  newRowFigures(answered: Answered<Answers, Model>, bounded: Rows): Partial<NewRowFigures>;
  /** The numbers that the chart of coverage along a column plots for each row. */
  drawn(answered: Answered<Answers, Model>): Drawn;
  /** `fresh` is the run's `newData`, if it has any. */
  plots(answered: Answered<Answers, Model>, fresh?: Answered<Answers, Model>): Plots;
  /** What is wrong with these answers before any is audited. Such a warning may take the guarantee away. */
  faults?(answered: Answered<Answers, Model>): CodedWarning[];
  warnings(answered: Answered<Answers, Model>, audit: Audit): CodedWarning[];
  /** What is wrong with the outcomes, known before anything is fitted. */
  outcomeWarnings?(
    cohort: Cohort,
    settings: Pick<Analysis, 'target' | 'model' | 'method' | 'transform' | 'bounds'> & { outcome: OutcomeSettings },
  ): CodedWarning[];

  // For the diagnostics.
  /** Outcomes are labels, so two of them are either the same or different. */
  hasLabels: boolean;
  /** One number for each row that sums up the outputs, on the target's scale. Absent if the score is all there is. */
  signal?(outputs: Outputs, settings: ScoreSettings): Float64Array;
  /** The share of unlabelled rows that are expected to differ, so that they are not taken for drift. */
  oddShare?(scores: Float64Array, reference: Float64Array): number;
  /** Each row's width or set size. */
  sizes?(answers: Answers): Float64Array;
  /** The one guess for everyone from the outcomes `trainY`, and the scores of the outcomes `y` under it. */
  baseline?(
    trainY: Float64Array,
    y: Float64Array,
    classCount: number,
    settings: ScoreSettings,
  ): { guess: number[]; scores: Float64Array };
  /** Columns along which misses are meant to fall, so that finding them there would be no finding. */
  unsearchedColumns?(answered: Answered<Answers, Model>): string[];
}

export type TaskFindings = Pick<Summary, 'adaptivity'> & Partial<Summary>;
