import type { Condition, GroupSpec } from '#shared/analysis/schema';
import { wholeRule } from '#shared/wording/diagnostics';
import type { Column } from '../../data/table';
import type { ParallelTask } from '../../runtime';
import { deriveSeed, drawAt } from '../../stats/random';
import { allRows, gatherInts, type Rows, rowsWhere } from '../../stats/rows';
import { bestRule, type Clause, meeting, type SearchRows } from './beam-search';
import { binned } from './bins';
import { termsOf } from './terms';

export interface HiddenGroupSearch {
  /** Text columns are passed over. */
  columns: Column[];
  /** The audited test rows of the table. */
  rows: Rows;
  /** Aligned with `rows`. */
  covered: Uint8Array;
  alpha: number;
  seed: number;
}

export interface SuspectGroup {
  rule: string;
  conditions: Condition[];
  groups: GroupSpec[];
  /** Indexes into `rows`: those that meet the rule, in the half that the search did not see. */
  places: Rows;
}

const MOST_RULES = 5;
const MOST_SEARCH_ROWS = 20_000;
const LEAST_SEARCH_ROWS = 2000;
const MOST_SEARCH_VALUES = 1_000_000;

/**
 * The best rule, then the best among the rows that it does not match, and so on, so that one weak group is not reported
 * five times over. After the first `unprovenRules`, a rule needs net evidence above 0: each rule that is tested costs
 * the others power under Holm's correction.
 */
function distinctRules(search: SearchRows, unprovenRules: number): Clause[][] {
  const everyPlace = allRows(search.missed.length);
  const taken = new Uint8Array(everyPlace.length);
  const rules: Clause[][] = [];
  for (let round = 0; round < 2 * MOST_RULES && rules.length < MOST_RULES; round++) {
    const best = bestRule(
      search,
      rowsWhere(taken.length, (place) => !taken[place]),
    );
    if (!best || (round >= unprovenRules && best.netEvidence <= 0)) break;
    const places = best.clauses.reduce((left, clause) => meeting(search, clause, left), everyPlace);
    const missesWhere = (isTaken: number): number =>
      places.reduce((sum, place) => sum + (taken[place] === isTaken ? search.missed[place] : 0), 0);
    if (missesWhere(0) > missesWhere(1)) rules.push(best.clauses);
    for (const place of places) taken[place] = 1;
  }
  return rules;
}

/** Up to five rules for rows that are missed too often. They are only candidates, until tested on their `places`. */
export function searchHiddenGroups({ columns, rows, covered, alpha, seed }: HiddenGroupSearch): SuspectGroup[] {
  const usable = columns.filter((column) => column.type !== 'text');
  const affordable = Math.min(MOST_SEARCH_ROWS, Math.max(LEAST_SEARCH_ROWS, MOST_SEARCH_VALUES / usable.length));
  const searchShare = Math.min(0.5, affordable / rows.length);
  const halves = deriveSeed(seed, 'hidden-groups');
  const searched = rowsWhere(rows.length, (place) => drawAt(halves, rows[place]) < searchShare);
  const confirming = rowsWhere(rows.length, (place) => drawAt(halves, rows[place]) >= 0.5);
  if (searched.length === 0) return [];

  const searchedRows = gatherInts(rows, searched);
  const missed = new Uint8Array(searched.length).map((_, i) => (covered[searched[i]] ? 0 : 1));
  const missRate = missed.reduce((sum, miss) => sum + miss, 0) / missed.length;
  // When everyone is under-covered any rule would be confirmed, so a group must plainly do worse than the rest.
  const baseline = Math.max(alpha, missRate);
  const unprovenRules = missRate > alpha + 2 * Math.sqrt((alpha * (1 - alpha)) / missed.length) ? 0 : 1;
  const search = { columns: usable.map((column) => binned(column, searchedRows)), missed, baseline };

  return distinctRules(search, unprovenRules).map((clauses) => {
    const terms = termsOf(search.columns, clauses);
    return {
      rule: wholeRule(terms.map(({ words }) => words)),
      conditions: terms.map(({ condition }) => condition),
      groups: terms.flatMap(({ group }) => group ?? []),
      places: terms.reduce(
        (left, { passes }) =>
          gatherInts(
            left,
            rowsWhere(left.length, (i) => passes(rows[left[i]])),
          ),
        confirming,
      ),
    };
  });
}

export const hiddenGroupTask: ParallelTask<HiddenGroupSearch, SuspectGroup[]> = {
  name: 'hidden-groups',
  run: searchHiddenGroups,
};
