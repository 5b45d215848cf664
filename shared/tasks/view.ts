import type { Analysis } from '../analysis/schema';
import type { Chart } from '../charts/chart';
import type { ForestRows } from '../charts/forest';
import type { ChartTheme } from '../charts/theme';
import type { Audit, Figures, Range } from '../results/figures';
import type { PersonAnswer } from '../results/person';
import type { BandPlot, RunResult } from '../results/plots';
import type { Figure } from '../results/rests-on';
import type { Cell, RowDetail, RowQuery } from '../results/rows';
import type { Summary } from '../results/summary';
import type { AuditColumn } from '../wording/audit-columns';
import type { AuditRow } from '../wording/audit-rows';
import type { Sentence } from '../wording/details';
import type { Headline } from '../wording/headline';
import type { Tiles } from '../wording/key-figures';
import type { Fix } from '../wording/words';

/** How a task's results are shown. The screens, the report and the export ask it, and never which task it is. */
export interface TaskView {
  // The finding.
  /** What is said of the model itself, before its answers are judged. It is whole sentences. */
  modelFinding?(summary: Summary): Headline | undefined;
  /** What must be read with the headline, and is never folded away. */
  caveat?(summary: Summary): string | undefined;
  /** A sentence or two, without the first capital and the last full stop. */
  headline(summary: Summary): Headline;
  /** The weightiest first. */
  details: Sentence[];
  /** What keeps a result that meets its goal from being a plain pass. */
  reservation(summary: Summary): string | undefined;
  keyFigures(summary: Summary): Tiles;
  /** The one-click changes that answer a shortfall. */
  remedies(summary: Summary): Fix[];

  // Charts. Each is undefined when a run has no data for it.
  /** In place of the usual forest plot. */
  forest?(summary: Summary, theme: ChartTheme, rows: ForestRows): Chart;
  /** On the report's first page as far as they fit, and otherwise before `resultCharts`. */
  leadCharts?(result: RunResult, theme: ChartTheme): (Chart | undefined)[];
  /** On screen, under the forest plot. */
  auditCharts?(summary: Summary, theme: ChartTheme): (Chart | undefined)[];
  /** The answers, in reading order: on the results step and in the report. */
  resultCharts(result: RunResult, theme: ChartTheme): (Chart | undefined)[];
  /** Second on the results step. The report has its lines in the section on groups. */
  groupChart?(summary: Summary, theme: ChartTheme): Chart | undefined;
  /** The answers along the prediction, or along a column that the user picks. It leads the results step. */
  bandChart?(data: { band: BandPlot; analysis: Analysis }, theme: ChartTheme): Chart | undefined;

  // Tables and files.
  /** In place of the usual main table. */
  auditColumns?(summary: Summary): AuditColumn[];
  /** The report has the first before the charts, and the others after them. */
  parts(summary: Summary): ResultPart[];
  /** The task's columns of groups.csv, before and after the pooled ones. */
  groupFields: Field[];
  lastFields?(analysis: Analysis): Field[];
  /** More CSV files, by name. They are made from the result as `minCell` leaves it. */
  files?: Record<string, { header: string[]; records(result: RunResult): Cell[][] }>;
  notableRows: NotableRows;
  /** What is set beside each challenger's with no test, after the audited rate and its cost. */
  sideBySide?: SideBySide[];
  /** What must be read with the news that a challenger does better. */
  challengerCaveat?(challenger: Audit, summary: Summary): string | undefined;
  /** What a row with the outcome is called, where that is yes or no. Default: the event. */
  markedOutcome?: string;
  /** In a row's detail, in place of its output and its threshold. */
  rowFacts?(detail: RowDetail, summary: Summary): Record<string, string>;
  /** One person's answer, the answer itself first, in place of the usual lines. */
  personLines?(results: PersonAnswer['results'], analysis: Analysis): [label: string, text: string][];

  // The report's words.
  title: string;
  /** Whether the title goes on to name the target. */
  titleNamesTarget: boolean;
  /** For a reader who has never met the terms. */
  primer(analysis: Analysis): string;
  /** What follows the target's name among the settings. */
  targetNote?(analysis: Analysis): string;
  /** More lines among the settings. */
  settings?(summary: Summary): [name: string, text: string | undefined][];
  surrogateGap?(error: Figure): string;

  // Comparing runs.
  /** Whether u scales the score, and so is part of a run's recipe. */
  hasDifficulty: boolean;
  /** What else tells one run's recipe from another's. */
  recipe?(analysis: Analysis): string | undefined;
  /** The runs that one click sets beside this one. */
  trials: { label: string; of(analysis: Analysis): Fix[] };
}

/** A titled part of the report. Its tables are on screen too. */
export interface ResultPart {
  title: string;
  text?: string;
  /** A table with a line for each group, and the name of its tab on screen. */
  byGroup?: {
    tab: string;
    columns: AuditColumn[];
    /** The combinations that the report lists, beside everyone and the levels. */
    alsoLists?(row: AuditRow): boolean;
  };
  /** A table with lines of any other kind. A line's first cell names it. */
  list?: { columns: { heading: string; numeric?: boolean }[]; lines: string[][] };
  /** Under a table. */
  note?: string;
}

export interface SideBySide {
  heading: string;
  text(figures: Figures): string;
}

/** The rows that a reviewer would ask about. */
export interface NotableRows {
  /** As in "the missed rows". */
  kind: string;
  query: Pick<RowQuery, 'filters' | 'sort'>;
  /** They are the result itself: no outcome is needed to find them, and the list of rows opens on them. */
  areAnswers: boolean;
  /** How to read the list of rows. */
  hint?: string;
}

export type Field = [name: string, value: (row: AuditRow) => Cell | undefined];

/** Columns named as in summary.json. */
export function fields(...names: (keyof Figures)[]): Field[] {
  return names.map((name) => [name, (row) => row[name] as Cell | undefined]);
}

export function rangeFields(name: string, range: (row: AuditRow) => Range | null | undefined): Field[] {
  return ['Lower', 'Upper'].map((end, index) => [name + end, (row) => range(row)?.[index]]);
}
