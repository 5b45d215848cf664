import type { Analysis } from '#shared/analysis/schema';
import type { Race } from '#shared/results/diagnostics';
import type { Measure } from '#shared/wording/race';
import type { Training } from '../data/inputs';
import type { Recipe } from '../learners/recipe';
import type { Runtime } from '../runtime';
import type { Rows } from '../stats/rows';

/** The settings that a search reads. */
export type SearchSettings = Recipe & Pick<Analysis, 'transform'>;

/** What stands in place of each `auto`. */
export type Choice = Pick<Analysis, 'model' | 'method' | 'u' | 'transform'>;

/** One candidate: an ordinary analysis, and how it did. */
export interface Candidate {
  name: string;
  choice: Choice;
  /** Smaller is better: a mean set size, a log loss, or a mean width raised for uneven coverage. */
  figure: number;
  /** It does well on most tables, so another candidate must beat it by more than noise. */
  favourite?: boolean;
}

/** The settings to choose, and the rows that candidates are compared on. */
export interface Search {
  analysis: SearchSettings;
  /** The simplest choice. A candidate changes only some of its settings. */
  plain: Choice;
  training: Training;
  rows: Rows;
  /** All the train rows, of which `rows` may be a sample. */
  trainRows: number;
}

export const RACING = 'Trying candidates';

export interface Selection {
  choice: Choice;
  race?: Race;
}

/** How a task compares its candidates. */
export interface Contest {
  /** The simplest choice. */
  plain: Choice;
  candidates(search: Search, trainRows: Rows, runtime: Runtime): Promise<Candidate[]>;
  /** What the candidates' figures are. */
  measure: Measure;
}
