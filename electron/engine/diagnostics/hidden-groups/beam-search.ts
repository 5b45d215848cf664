import { MISSING_BIN, type Binned } from './bins';

/** One condition: the bins of a column that pass. For a number, the last of them lies next to the cut. */
export interface Clause {
  column: number;
  kind: 'below' | 'from' | 'levels';
  bins: number[];
}

export interface Candidate {
  clauses: Clause[];
  /**
   * The log likelihood ratio for a raised miss rate, less the clauses' penalties. Above 0, chance is unlikely to
   * explain it.
   */
  netEvidence: number;
}

export interface SearchRows {
  columns: Binned[];
  missed: Uint8Array;
  /** The miss rate that a group must exceed. */
  baseline: number;
}

const MOST_CLAUSES = 3;
const MOST_LEVELS_IN_CLAUSE = 3;
const BEAM_WIDTH = 4;
const LEAST_ROWS = 10;

/** The log likelihood ratio of the rows' own miss rate to the baseline (Kulldorff 1997), if it is higher. */
function evidenceOf(misses: number, rows: number, baseline: number): number {
  if (rows < LEAST_ROWS || misses <= baseline * rows) return -Infinity;
  const hits = rows - misses;
  return (
    misses * Math.log(misses / (rows * baseline)) + (hits > 0 ? hits * Math.log(hits / (rows * (1 - baseline))) : 0)
  );
}

/** Those of `places` that meet the clause. */
export function meeting({ columns }: SearchRows, { column, bins }: Clause, places: Int32Array): Int32Array {
  const passes = new Uint8Array(columns[column].binCount);
  for (const bin of bins) passes[bin] = 1;
  const binOf = columns[column].bins;
  const met = new Int32Array(places.length);
  let count = 0;
  for (let i = 0; i < places.length; i++) {
    met[count] = places[i];
    count += passes[binOf[places[i]]];
  }
  return met.subarray(0, count);
}

/** Two counts for each bin: its covered rows, then its missed rows. */
function histogram({ bins, binCount }: Binned, missed: Uint8Array, places: Int32Array): Int32Array {
  const counts = new Int32Array(2 * binCount);
  for (let i = 0; i < places.length; i++) counts[2 * bins[places[i]] + missed[places[i]]]++;
  return counts;
}

/** For each kind of clause, the order in which it adds bins. Every prefix of that order is a possible clause. */
function ordersOf(column: Binned, evidenceOfBin: (bin: number) => number): [Clause['kind'], number[]][] {
  const bins = Array.from({ length: column.binCount }, (_, bin) => bin);
  if ('cuts' in column) {
    return [
      ['below', bins.slice(1, -1)],
      ['from', bins.slice(2).reverse()],
      ['levels', [MISSING_BIN]],
    ];
  }
  const evidence = bins.map(evidenceOfBin);
  const weak = bins.slice(0, -1).filter((bin) => evidence[bin] > -Infinity);
  return [['levels', weak.sort((a, b) => evidence[b] - evidence[a]).slice(0, MOST_LEVELS_IN_CLAUSE)]];
}

/** The penalty for having searched: about the log of the number of clauses that this one was chosen from. */
function penaltyOf({ columns }: SearchRows, { column, kind, bins }: Clause): number {
  const choice = Math.log(columns[column].binCount);
  return Math.log(columns.length) + choice * (kind === 'levels' ? bins.length : 1);
}

/** The rules that extend `parent` by one clause: the best of each kind on each column. */
function childrenOf(search: SearchRows, parent: Clause[], start: Int32Array): Candidate[] {
  const places = parent.reduce((left, clause) => meeting(search, clause, left), start);
  return search.columns.flatMap((binned, column) => {
    const counts = histogram(binned, search.missed, places);
    const rowsIn = (bin: number): number => counts[2 * bin] + counts[2 * bin + 1];
    const orders = ordersOf(binned, (bin) => evidenceOf(counts[2 * bin + 1], rowsIn(bin), search.baseline));
    return orders.flatMap(([kind, order]) => {
      // A tighter clause replaces the looser one; a second list of levels could only repeat the search for the first.
      const others = parent.filter((clause) => clause.column !== column || clause.kind !== kind);
      if (kind === 'levels' && others.length < parent.length) return [];
      const parentPenalty = others.reduce((sum, clause) => sum + penaltyOf(search, clause), 0);
      let best: Candidate[] = [];
      let [misses, rows] = [0, 0];
      order.forEach((bin, last) => {
        misses += counts[2 * bin + 1];
        rows += rowsIn(bin);
        if (rows === places.length) return;
        const clause = { column, kind, bins: order.slice(0, last + 1) };
        const netEvidence = evidenceOf(misses, rows, search.baseline) - parentPenalty - penaltyOf(search, clause);
        if (netEvidence > (best[0]?.netEvidence ?? -Infinity)) best = [{ clauses: [...others, clause], netEvidence }];
      });
      return best;
    });
  });
}

function keyOf({ clauses }: Candidate): string {
  return clauses
    .map(({ column, kind, bins }) => `${column} ${kind} ${bins.join()}`)
    .sort()
    .join(';');
}

/**
 * The rule of up to three clauses with the most net evidence among `places`, by beam search; none if no rows do worse.
 */
export function bestRule(search: SearchRows, places: Int32Array): Candidate | undefined {
  let best: Candidate | undefined;
  let beam: Clause[][] = [[]];
  for (let depth = 0; depth < MOST_CLAUSES; depth++) {
    const children = beam.flatMap((parent) => childrenOf(search, parent, places));
    const distinct = [...new Map(children.map((child) => [keyOf(child), child])).values()];
    const leaders = distinct.sort((a, b) => b.netEvidence - a.netEvidence).slice(0, BEAM_WIDTH);
    if (leaders.length > 0 && (!best || leaders[0].netEvidence > best.netEvidence)) best = leaders[0];
    beam = leaders.map(({ clauses }) => clauses);
  }
  return best;
}
