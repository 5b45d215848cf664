import type { GroupName } from '../results/group-key';
import type { Summary } from '../results/summary';
import { inTurn, leftOut, ranked, shortlist, shownOf } from '../shortlist';
import { type AuditRow, auditRows, isBroad, largestLevels } from '../wording/audit-rows';

/** Few enough to fit a printed page. */
const MOST_LEVELS = 28;

/** What a chart measures, by which it chooses its rows when not all fit. */
export interface Measure<Row> {
  /** Higher is worse. */
  badness(row: Row): number | null | undefined;
  /** Such as `lowest recall`. */
  worst: string;
  text(row: Row): string;
  /** Rows that take turns with the worst, lest groups of one or two rows fill every place. */
  also?(rows: Row[]): Row[];
}

export interface ChosenRows<Row> {
  rows: Row[];
  /** The labels that they were chosen from. */
  among: string[];
  /** What was left out, if anything. */
  note?: string;
}

/** Everyone, and the groups that fare worst by the chart's own measure. */
export function worstRows<Row extends Pick<GroupName, 'label' | 'pairs'>>(
  all: Row[],
  measure: Measure<Row>,
): ChosenRows<Row> {
  const everyone = all.filter(({ pairs }) => pairs.length === 0);
  const groups = leftOut(everyone, all);
  const worstFirst = ranked(groups, measure.badness);
  const rows = shortlist(all, MOST_LEVELS, [...everyone, ...inTurn(worstFirst, measure.also?.(groups) ?? [])]);
  const next = leftOut(rows, worstFirst).at(0);
  const shown = shownOf(rows.length - everyone.length, groups.length, 'group');
  return {
    rows,
    among: all.map(({ label }) => label),
    note: next && `${shown}; the ${measure.worst} among the others is ${measure.text(next)}.`,
  };
}

/** Everyone, each level and each class that has something to draw; of too many, the worst and the largest. */
export function levelRows(
  summary: Summary,
  drawable: (row: AuditRow) => unknown,
  measure: Measure<AuditRow>,
): ChosenRows<AuditRow> {
  const all = auditRows(summary).filter((row) => (row.kind === 'overall' || isBroad(row)) && drawable(row));
  return worstRows(all, { ...measure, also: (rows) => inTurn(largestLevels(rows), measure.also?.(rows) ?? []) });
}
