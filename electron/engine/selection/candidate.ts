import type { Analysis } from '#shared/analysis/schema';
import type { Training } from '../data/inputs';
import type { Rows } from '../stats/rows';

export type Choice = Pick<Analysis, 'model' | 'method' | 'u' | 'transform'>;

/** One runner in the race: an ordinary analysis, and how it did. */
export interface Entry {
  name: string;
  choice: Choice;
  /** Mean width or set size. */
  figure: number;
  /** Known to do well on most tables, so a rival must beat it by more than noise. */
  favourite?: boolean;
}

/** What is raced, and on what. */
export interface Track {
  analysis: Analysis;
  /** The choice that stands wherever the race has nothing to say. */
  plain: Choice;
  training: Training;
  rows: Rows;
  /** All the train rows, of which `rows` may be a sample. */
  trainRows: number;
}

export const RACING = 'Trying candidates';
