import type { Analysis } from '#shared/analysis/schema';
import { foldLabel } from '#shared/names';
import { refuse } from '#shared/problem';
import type { Audit } from '#shared/results/figures';
import type { GroupPair } from '#shared/results/group-key';
import { type Miscalibration, NEARLY_EVERYONE } from '#shared/results/risk';
import { groupName } from '#shared/wording/cohort';
import type { CodedWarning } from '#shared/wording/warnings/warnings';
import type { Answered } from '../../audit/answered';
import { slotThresholds } from '../../calibration/balancing';
import type { Cohort } from '../../data/cohort';
import { useCategories } from '../../data/columns';
import type { OutcomeSettings } from '../../data/outcome';
import { aucOf } from '../../stats/auc';
import { miscalibrationOf } from '../../stats/probability-calibration';
import { thinned } from '../../stats/random';
import { countByKey } from '../../stats/rows';
import { scoreTableOf } from '../../stats/score-table';
import { sumAt } from '../../stats/summaries';
import type { Task } from '../task';
import { namedEvents } from './event';
import type { RiskFlags } from './flags';
import { lostRows } from './outcome';
import { recalibratedRisks } from './recalibrate';
import { readScores } from './scale';

/** Above this share of rows, leaving out those lost to follow-up overstates the risk enough to matter. */
const MANY_LOST = 0.05;
/** Enough rows to tell which way a score runs. */
const DIRECTION_ROWS = 20_000;

/** A score that surely ranks events below non-events is refused, unless the analysis says which way it runs. */
function checkDirection({ table, included, y }: Cohort, { model }: Pick<Analysis, 'model'>): CodedWarning[] {
  if (model.kind !== 'supplied') return [];
  const rows = thinned(included, DIRECTION_ROWS);
  const scored = scoreTableOf(readScores(table, included, model).score!, rows, (row) => y[row] === 1);
  const auc = aucOf(scored);
  // A perfectly wrong ranking has no interval, and is surely no accident if there are a few of each outcome.
  const highest = auc?.ci?.[1] ?? (Math.min(scored.eventCount, scored.nonEventCount) >= 5 ? auc!.value : 1);
  if (!auc || highest >= 0.5) return [];
  const column = model.prediction ?? model.score ?? '';
  if (model.reversed === undefined)
    refuse('runs-backwards', { auc: auc.value, model }, { key: 'model.reversed', file: table.file, column });
  return [{ code: 'runs-backwards', facts: { column, model } }];
}

/** Every value that is not named is a non-event, and one of several might better be missing, as "unknown" is. */
function otherValues({ table, included }: Cohort, outcome: OutcomeSettings): CodedWarning[] {
  const named = namedEvents(outcome)?.map(foldLabel);
  if (!named) return [];
  const { codes, levels } = useCategories(table, outcome.target ?? '', 'target');
  const counts = countByKey(codes, included, levels.length);
  const values = levels.filter((level, code) => counts[code] > 0 && !named.includes(foldLabel(level)));
  return values.length > 1 ? [{ code: 'several-non-events', facts: { column: outcome.target ?? '', values } }] : [];
}

/** `followed` counts the cohort's rows whose outcome is known. */
function manyLost(
  { table, filtered }: Pick<Cohort, 'table' | 'filtered'>,
  followed: number,
  outcome: OutcomeSettings,
): CodedWarning[] {
  const lost = lostRows(table, outcome).filter((row) => filtered.kept[row]).length;
  // The share that is told is of the whole cohort, as in the report's table of what became of the rows.
  const share = lost / filtered.removed.reduce((rows, removed) => rows - removed, table.rows);
  return lost / (lost + followed) > MANY_LOST ? [{ code: 'lost-to-follow-up', facts: { share } }] : [];
}

export const eventWarnings: NonNullable<Task['outcomeWarnings']> = (cohort, settings) => [
  ...checkDirection(cohort, settings),
  ...manyLost(cohort, cohort.included.length, settings.outcome),
  ...otherValues(cohort, settings.outcome),
];

/** A new table is often audited before its follow-up is over, when only the early events are known. */
function newRowsLost({ analysis, batch }: Answered): CodedWarning[] {
  const followed = batch.labelled.rows.length;
  return batch.source === 'new' && followed > 0 ? manyLost(batch, followed, analysis) : [];
}

type Measured = Parameters<typeof miscalibrationOf>[0] & { pairs: GroupPair[] };

function untrueAmong(measured: Measured[]): { pairs: GroupPair[]; how: Miscalibration }[] {
  const lines = measured.filter(({ rows }) => rows > 0);
  return lines.flatMap((line) => {
    const how = miscalibrationOf(line, lines.length);
    return how ? { pairs: line.pairs, how } : [];
  });
}

/** The figures of `cp_risk`, with the counts of the rows that have one. */
function recalibratedLines(answered: Answered<RiskFlags>, { overall, groups }: Audit): Measured[] {
  const { batch } = answered;
  const risks = recalibratedRisks(answered);
  if (!risks) return [];
  const figures = [overall, ...groups];
  return [batch.everyone, ...batch.groups].map(({ pairs, places }, i) => {
    const mended = places.filter((place) => !Number.isNaN(risks[place]));
    return { ...figures[i].risk!.recalibrated!, pairs, rows: mended.length, events: sumAt(batch.y, mended) };
  });
}

/** A recalibration of everyone together does not mend risks that are untrue for one group, so `cp_risk` is checked too. */
function miscalibrated(answered: Answered<RiskFlags>, audit: Audit): CodedWarning[] {
  const { recalibrate, method } = answered.analysis;
  const remaining = untrueAmong(recalibratedLines(answered, audit));
  if (remaining.length > 0) return [{ code: 'miscalibrated', facts: { found: remaining, isRecalibrated: true } }];
  const lines = [{ ...groupName([]), risk: audit.overall.risk }, ...audit.groups];
  const found = untrueAmong(lines.map(({ pairs, risk }) => ({ ...risk!, pairs })));
  const mayRecalibrate = !recalibrate && method.kind !== 'as-given';
  return found.length > 0
    ? [{ code: 'miscalibrated', facts: { found, mayRecalibrate, isMended: Boolean(recalibrate) } }]
    : [];
}

function groupsWithoutEvents(_: Answered, { overall, groups }: Audit): CodedWarning[] {
  const levels = groups.filter(({ kind, risk }) => kind === 'level' && risk!.rows > 0 && risk!.events === 0);
  return levels.length > 0 && overall.risk!.events > 0 ? [{ code: 'no-events-in-group', facts: { levels } }] : [];
}

/** A cut-off that flags nearly everyone, or nobody, keeps its promise by deciding nothing. */
function uselessCutoff(_: Answered, { overall: { risk } }: Audit): CodedWarning[] {
  const rate = risk?.flagRate?.value;
  return rate !== undefined && (rate > NEARLY_EVERYONE || rate === 0)
    ? [{ code: 'cutoff-decides-nothing', facts: { flagsNobody: rate === 0 } }]
    : [];
}

function noCandidatePassed({ analysis, balancing }: Answered): CodedWarning[] {
  const { promise } = analysis.method;
  if (!balancing.isUnranked || (promise !== 'npv' && promise !== 'ppv')) return [];
  const failed = slotThresholds(balancing).filter((threshold) => threshold === Infinity).length;
  return failed > 0
    ? [{ code: 'no-cutoff-passed', facts: { promise, everywhere: failed === balancing.stratumOf.length } }]
    : [];
}

export function riskWarnings(answered: Answered<RiskFlags>, audit: Audit): CodedWarning[] {
  return [newRowsLost, uselessCutoff, noCandidatePassed, miscalibrated, groupsWithoutEvents].flatMap((check) =>
    check(answered, audit),
  );
}
