import type { Monitor } from '#shared/analysis/monitor';
import { foldName } from '#shared/names';
import { refuse } from '#shared/problem';
import type { GroupPair } from '#shared/results/group-key';
import { type Detectable, type Monitored, RECENT_PERIODS, type Series } from '#shared/results/monitoring';
import type { Summary } from '#shared/results/summary';
import { groupName } from '#shared/wording/cohort';
import type { Answered } from '../audit/answered';
import type { Batch } from '../audit/batch';
import { neededColumns } from '../calibration/basis';
import { usePeriods } from '../data/group-levels';
import type { Calibration } from '../methods/predictor';
import { detectableMissRate, evidenceProcess, logAlarmLimit } from '../stats/change-evidence';
import { clopperPearson } from '../stats/coverage-tests';

/** Each has an exact interval to compute, and a line in the summary. */
const MOST_SERIES_PERIODS = 200_000;

/** The periods that hold an audited row, and what is in none of them. */
interface Timeline extends Pick<Monitored, 'periods' | 'undated' | 'awaited' | 'firstAwaited' | 'completeUpTo'> {
  /** An audited place's index among the periods; −1 if it has no date. */
  periodAt(place: number): number;
}

export function timelineOf({ table, rows, audited, labelled, filtered }: Batch, { column, period }: Monitor): Timeline {
  const { codes, levels } = usePeriods(table, column, period, 'monitor');
  const isAudited = new Uint8Array(levels.length);
  let undated = 0;
  for (const place of audited) {
    if (codes[rows[place]] < 0) undated++;
    else isAudited[codes[rows[place]]] = 1;
  }
  let [awaited, first] = [0, levels.length];
  for (let row = 0; row < table.rows; row++) {
    if (!filtered.kept[row] || codes[row] < 0 || !Number.isNaN(labelled.y[row])) continue;
    awaited++;
    first = Math.min(first, codes[row]);
  }
  const periods: string[] = [];
  const indices = levels.map((label, code) => (isAudited[code] ? periods.push(label) - 1 : -1));
  return {
    periods,
    undated,
    awaited,
    firstAwaited: levels[first] ?? null,
    completeUpTo: levels.findLast((_, code) => code < first && isAudited[code]) ?? null,
    periodAt: (place) => indices[codes[rows[place]]] ?? -1,
  };
}

/** The rows and misses of one series in each period. */
interface Counts {
  rows: Int32Array;
  misses: Int32Array;
}

/** What the evidence is held against: the miss rate that is tolerated, and the limit. */
interface Promised {
  rate: number;
  logLimit: number;
}

function detectable({ rows }: Counts, { rate, logLimit }: Promised): Detectable {
  const from = (first: number): number | null => {
    const missRate = detectableMissRate(
      rows.subarray(first).reduce((sum, count) => sum + count, 0),
      first + 1,
      rate,
      logLimit,
    );
    return missRate === null ? null : 1 - missRate;
  };
  return { throughout: from(0), lately: from(Math.max(0, rows.length - RECENT_PERIODS)) };
}

function follow(
  counts: Counts,
  labels: string[],
  promised?: Promised,
): Pick<Series, 'alarm' | 'periods' | 'detectable'> {
  const evidence = promised && evidenceProcess(promised.rate);
  const periods = labels.map((period, t) => {
    const [testRows, misses] = [counts.rows[t], counts.misses[t]];
    const covered = testRows - misses;
    const ci = testRows > 0 ? clopperPearson(covered, testRows) : null;
    return { period, testRows, covered, ci, logEvidence: evidence?.(testRows, misses) ?? null };
  });
  if (!promised) return { alarm: null, periods, detectable: { throughout: null, lately: null } };
  const alarm = periods.find(({ logEvidence }) => logEvidence! >= promised.logLimit)?.period ?? null;
  return { alarm, periods, detectable: detectable(counts, promised) };
}

/** Follows everyone, and each level that the calibration knows, through the periods of `monitor`. */
export function monitorOf(answered: Answered): Pick<Summary, 'monitoring' | 'monitored'> {
  const { analysis, calibration, batch, judgement, counted } = answered;
  if (!analysis.monitor || batch.audited.length === 0) return {};
  const { periodAt, ...timeline } = timelineOf(batch, analysis.monitor);
  const { length } = timeline.periods;
  const pairs: GroupPair[][] = [[]];
  // For each column, the series of each of its known levels.
  const seriesOf = calibration.groups.columns.map(({ name, levels }) =>
    levels.map((level) => pairs.push([[name, level]]) - 1),
  );
  if (pairs.length * length > MOST_SERIES_PERIODS) {
    const facts = { periods: length, series: pairs.length, period: analysis.monitor.period };
    refuse('too-many-periods', facts, { key: 'monitor', column: analysis.monitor.column });
  }
  const ofCell = batch.grouping.cells.map((levels) => [0, ...levels.flatMap((level, c) => seriesOf[c][level] ?? [])]);
  const counts = pairs.map((): Counts => ({ rows: new Int32Array(length), misses: new Int32Array(length) }));
  for (const place of counted) {
    const t = periodAt(place);
    if (t < 0) continue;
    for (const series of ofCell[batch.cells[place]]) {
      counts[series].rows[t]++;
      counts[series].misses[t] += 1 - judgement.covered[place];
    }
  }
  const rate = analysis.alpha + analysis.tolerance;
  const promised =
    judgement.verdicts === 'none' || rate >= 1 ? undefined : { rate, logLimit: logAlarmLimit(pairs.length) };
  const monitoring = pairs.map((own, i) => ({ ...groupName(own), ...follow(counts[i], timeline.periods, promised) }));
  const alarms = monitoring.filter(({ alarm }) => alarm).length;
  return { monitoring, monitored: { ...timeline, series: pairs.length, alarms, logLimit: promised?.logLimit ?? null } };
}

/**
 * A saved calibration as it is followed under `monitor`. Later rows have later dates, so that column is not held
 * against the calibration rows', unless the answers depend on it.
 */
export function underMonitor(calibration: Calibration, monitor: Monitor | undefined): Calibration {
  const analysis = { ...calibration.analysis, monitor };
  const isOther = (name: string): boolean => foldName(name) !== foldName(monitor?.column ?? '');
  if (!monitor || !neededColumns(calibration).every(isOther)) return { ...calibration, analysis };
  const { columns, reference } = calibration;
  return {
    ...calibration,
    analysis,
    columns: [...columns.filter(({ name }) => isOther(name)), { name: monitor.column, type: 'date' }],
    reference: reference && {
      ...reference,
      columns: reference.columns.filter(({ encoding }) => isOther(encoding.name)),
    },
  };
}
