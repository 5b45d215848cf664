import { outputColumns } from '#shared/analysis/roles';
import type { Answered } from '../../audit/answered';
import type { NumberColumn } from '../../data/table';
import { thinned } from '../../stats/random';
import { gather, gatherInts } from '../../stats/rows';
import { rankCorrelation } from '../../stats/summaries';
import type { RiskFlags } from './flags';

/** A column whose ranks follow the score's this closely is the score under another name. */
const SAME_RANKING = 0.9;
const MOST_ROWS = 1000;

/** Missed events have low scores by definition, and the time of an event is part of the outcome. */
export function unsearchedColumns({ analysis, answers: { scores }, batch }: Answered<RiskFlags>): string[] {
  const some = thinned(batch.audited, MOST_ROWS);
  const followsScore = ({ values }: NumberColumn): boolean => {
    const places = some.filter((place) => !Number.isNaN(values[batch.rows[place]]));
    const own = gather(values, gatherInts(batch.rows, places));
    return Math.abs(rankCorrelation(own, gather(scores, places))) >= SAME_RANKING;
  };
  const proxies = batch.table.columns.filter((column) => column.type === 'number' && followsScore(column));
  return [
    ...outputColumns(analysis),
    ...proxies.map(({ name }) => name),
    ...(analysis.horizon ? [analysis.horizon.column] : []),
  ];
}
