import type { Analysis } from '#shared/analysis/schema';
import type { Inputs } from '../../data/inputs';
import { inSharedMemory } from '../../stats/typed-data';
import { blocks, stopIfCancelled, type Runtime } from '../../runtime';
import type { Rows } from '../../stats/rows';
import type { Balancing, Sample } from '../../calibration/balancing';
import { opinionsOf, valuesPerOpinion, type Committee, type Members, type Opinions } from './fold-models';
import { foldListsOf, type FoldLists } from './fold-lists';

/** A committee and the rows put to it. Its opinions are too many to keep, so they are formed block by block. */
export interface Question {
  committee: Committee;
  inputs: Inputs;
  rows: Rows;
  /** Take u as 1, to see what it buys. */
  ignoreU?: boolean;
}

/** A balancing as a committee reads it. */
export interface ListedBalancing extends Pick<Balancing, 'slots' | 'stratumOf'> {
  lists: (FoldLists | null)[];
}

/** Some of a question's rows, by their places. */
export interface Stretch extends Question {
  start: number;
  end: number;
}

/** One task's share of the rows. It writes into `answers`, which are in shared memory, one for each balancing. */
export interface Block<Answers> extends Stretch {
  cells: Int32Array;
  balancings: ListedBalancing[];
  answers: Answers[];
  analysis: Analysis;
}

/** Opinions held at once by one thread. The matrix of all rows by all members is never built. */
const OPINIONS_AT_ONCE = 1 << 16;
/** Calling a fitted member has a fixed cost, which this many rows outweigh. */
const LEAST_ROWS = 128;
/** Each block sketches the lines afresh, which this many rows outweigh. */
const LEAST_ROWS_FOR_LINES = 640;
const MOST_TASKS = 32;

export function blocksOf<Answers>(
  question: Question,
  cells: Int32Array,
  sample: Sample,
  balancings: Balancing[],
  shared: Pick<Block<Answers>, 'answers' | 'analysis'>,
): Block<Answers>[] {
  const listed = balancings.map(({ slots, stratumOf, strata }) =>
    inSharedMemory({ slots, stratumOf, lists: strata.map((stratum) => foldListsOf(stratum, sample)) }),
  );
  const least = question.committee.kind === 'lines' ? LEAST_ROWS_FOR_LINES : 2 * LEAST_ROWS;
  const size = Math.max(least, Math.ceil(question.rows.length / MOST_TASKS));
  return blocks(question.rows.length, size).map((range) => ({
    ...question,
    ...range,
    ...shared,
    cells,
    balancings: listed,
  }));
}

/** Calls back for each row, with its place and the start of its opinions. Lines give none: they are polled. */
export function forEachRow(
  { committee, inputs, rows, ignoreU, start, end }: Stretch,
  runtime: Runtime,
  visit: (place: number, opinions: Opinions, offset: number) => void,
): void {
  const fitting = Math.floor(OPINIONS_AT_ONCE / (committee.size * valuesPerOpinion(committee)));
  const step = Math.max(LEAST_ROWS, Math.min(fitting, 4096));
  for (let first = start; first < end; first += step) {
    const some = rows.subarray(first, Math.min(end, first + step));
    const { values, u } = opinionsOf(committee as Members, inputs, some, runtime);
    const opinions = { values, u: ignoreU ? undefined : u };
    for (let i = 0; i < some.length; i++) {
      stopIfCancelled(runtime);
      visit(first + i, opinions, i * committee.size);
    }
    runtime.progress('Answering', (first + some.length - start) / (end - start));
  }
}
