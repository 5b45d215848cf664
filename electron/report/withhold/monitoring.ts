import { groupKey } from '#shared/results/group-key';
import type { Detectable, Monitored, PeriodFigures, Series } from '#shared/results/monitoring';
import { WITHHELD } from '#shared/results/withheld';
import { isFew } from '../cells-to-hide';
import { allowing, asIs } from './allow-list';
import { auditedRows, type Disclosure, excludedRows, rowsRead } from './disclosure';

/** A series' rows in each period, and last its rows with no date, which the audit's total gives by subtraction. */
interface Line {
  key: string;
  rows: number[];
  /** None of its figures is published. */
  isDark: boolean;
}

const total = (counts: number[]): number => counts.reduce((sum, count) => sum + count, 0);

/**
 * The periods to hide in each of some lines, whose sums by period and by line are known. Every chosen line hides every
 * chosen period, and the block grows until no sum gives away one count, or a total of few. `always` are hidden in all.
 */
function hiddenPeriods(
  lines: Line[],
  always: Set<number>,
  minCell: number,
  sumsByPeriod: boolean,
): Map<string, Set<number>> {
  const undated = lines[0].rows.length - 1;
  const all = [...Array(undated).keys()];
  const [chosenLines, chosenPeriods] = [new Set<Line>(), new Set<number>()];
  const hides = (line: Line, t: number): boolean =>
    line.isDark || t === undated || always.has(t) || (chosenLines.has(line) && chosenPeriods.has(t));
  const choose = (line: Line, t: number): void => {
    chosenLines.add(line);
    chosenPeriods.add(t);
  };
  /** Hides the smallest count that is still shown, if the hidden ones of this sum need cover. */
  const cover = (cells: [Line, number][]): boolean => {
    const filled = cells.filter(([line, t]) => line.rows[t] > 0);
    const hidden = filled.filter(([line, t]) => hides(line, t));
    const isLone = hidden.length === 1 && hidden[0][1] !== undated;
    if (!isLone && !isFew(total(hidden.map(([line, t]) => line.rows[t])), minCell)) return false;
    const [smallest] = filled.filter(([line, t]) => !hides(line, t)).sort(([a, s], [b, t]) => a.rows[s] - b.rows[t]);
    if (smallest) choose(...smallest);
    return smallest !== undefined;
  };
  const shown = lines.filter(({ isDark }) => !isDark);
  for (const line of shown) for (const t of all) if (!always.has(t) && isFew(line.rows[t], minCell)) choose(line, t);
  const sums = [
    ...shown.map((line) => [...all, undated].map((t): [Line, number] => [line, t])),
    ...(sumsByPeriod
      ? all.filter((t) => !always.has(t)).map((t) => lines.map((line): [Line, number] => [line, t]))
      : []),
  ];
  while (sums.filter(cover).length > 0);
  return new Map(shown.map((line) => [line.key, new Set(all.filter((t) => hides(line, t)))]));
}

/** The periods in which all rows are one line's, and hidden there. Everyone's count would give them away. */
function exposedPeriods(lines: Line[], hidden: Map<string, Set<number>>): number[] {
  return [...Array(lines[0].rows.length - 1).keys()].filter((t) => {
    const [only, other] = lines.filter(({ rows }) => rows[t] > 0);
    return only !== undefined && !other && (only.isDark || hidden.get(only.key)!.has(t));
  });
}

/** The hidden periods of each series that is shown at all. Those of `exposed` are hidden in all. */
function hiddenBySeries(all: Series[], disclosure: Disclosure, exposed: number[] = []): Map<string, Set<number>> {
  const { whole, figures, minCell } = disclosure;
  const audited = new Map(whole.groups.map((group) => [groupKey(group), group.testRows]));
  const lineOf = ({ periods, pairs }: Series): Line => {
    const key = groupKey({ pairs });
    const rows = periods.map(({ testRows }) => testRows);
    const inAudit = pairs.length > 0 ? (audited.get(key) ?? 0) : whole.overall.testRows;
    const isDark = figures.isWithheld({ pairs }) || figures.hides({ pairs }, 'testRows');
    return { key, rows: [...rows, inAudit - total(rows)], isDark };
  };
  const everyone = lineOf(all[0]);
  const hidden = hiddenPeriods([everyone], new Set(exposed), minCell, false);
  const always = hidden.get(everyone.key);
  if (!always) return hidden;
  for (const { column } of whole.analysis.groups) {
    const lines = all.filter(({ pairs }) => pairs[0]?.[0] === column).map(lineOf);
    // Levels that the calibration never met have no series, but they are in everyone's counts.
    const unseen = everyone.rows.map((rows, t) => rows - total(lines.map((line) => line.rows[t])));
    lines.push({ key: '', rows: unseen, isDark: true });
    const own = hiddenPeriods(lines, always, minCell, true);
    // As when the groups are the quarters of the date that is monitored.
    const more = exposedPeriods(lines, own).filter((t) => !always.has(t));
    if (more.length > 0) return hiddenBySeries(all, disclosure, [...exposed, ...more]);
    for (const [key, periods] of own) hidden.set(key, periods);
  }
  return hidden;
}

/** The evidence of a period follows from its counts and all earlier ones, so it is hidden from the first hidden period on. */
const period = allowing<PeriodFigures, { counts: boolean; evidence: boolean }>({
  period: asIs,
  testRows: (rows, hide) => (hide.counts ? WITHHELD : rows),
  covered: (rows, hide) => (hide.counts ? WITHHELD : rows),
  ci: (ci, hide) => (hide.counts ? null : ci),
  logEvidence: (evidence, hide) => (hide.evidence ? null : evidence),
});

/** In full it is a function of a count of rows. Rounded down to five points, it is still true. */
const roughly = (coverage: number | null, hidden: Set<number>): number | null =>
  coverage === null || hidden.size === 0 ? coverage : Math.floor(20 * coverage) / 20;

const series = allowing<Series, Set<number>>({
  by: asIs,
  pairs: asIs,
  label: asIs,
  alarm: asIs,
  periods: (periods, hidden) => {
    const first = Math.min(...hidden);
    return periods.map((each, t) => period(each, { counts: hidden.has(t), evidence: t >= first }));
  },
  detectable: allowing<Detectable, Set<number>>({ throughout: roughly, lately: roughly }),
});

export function shownMonitoring(all: Series[], disclosure: Disclosure): Series[] {
  const hidden = hiddenBySeries(all, disclosure);
  return all.flatMap((each) => (hidden.has(groupKey(each)) ? series(each, hidden.get(groupKey(each))!) : []));
}

export const shownMonitored = allowing<Monitored, Disclosure>({
  periods: asIs,
  series: asIs,
  alarms: asIs,
  logLimit: asIs,
  // It would give the total of the hidden periods.
  undated: (rows) => (rows > 0 ? WITHHELD : rows),
  awaited: (rows, disclosure) =>
    rows > 0 && (rows < disclosure.minCell || [rowsRead, auditedRows, excludedRows].some((hides) => hides(disclosure)))
      ? WITHHELD
      : rows,
  firstAwaited: asIs,
  completeUpTo: asIs,
});
