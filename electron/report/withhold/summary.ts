import type { Drift, DriftTest, Race, RaceFacts, Slice, Stability } from '#shared/results/diagnostics';
import { groupKey } from '#shared/results/group-key';
import type { CalibrationInfo, Flow, NewRowFigures, RowCounts, Source, Summary } from '#shared/results/summary';
import { WITHHELD } from '#shared/results/withheld';
import { countsRows } from '#shared/wording/notices';
import { raceCriterion } from '#shared/wording/race';
import { isFew } from '../cells-to-hide';
import { allowing, asIs, GROUP_NAME } from './allow-list';
import { shownAudit, shownHiddenGroups } from './audit';
import {
  always,
  auditedRows,
  calibrationRows,
  countOn,
  type Disclosure,
  excludedRows,
  filteredRows,
  type Hides,
  hidesNewRowCount,
  newRows,
  rowsRead,
  shownSlices,
  testRows,
} from './disclosure';
import { shownJoin } from './joins';
import { shownChallengers, shownComparisons, shownProfile } from './model-figures';
import { shownMonitored, shownMonitoring } from './monitoring';
import { shownAlternatives, shownCutoffRules, shownGaps, shownStrictest } from './risk-cutoffs';
import { shownWarnings } from './warnings';

function source(hides: Hides): (source: Source, disclosure: Disclosure) => Source {
  return allowing<Source, Disclosure>({
    file: asIs,
    sha256: asIs,
    rows: countOn(hides),
    // The line number of a skipped last row would give the count of rows.
    notices: (notices, disclosure) => notices.filter((notice) => !(hides(disclosure) && countsRows(notice))),
    // A month's file is nearly a period, whose rows may have to be hidden.
    joins: (joins) => joins.map((join) => shownJoin(join, undefined)),
    parts: (parts, disclosure) => parts.map((part) => source(always)(part, disclosure)),
  });
}

const applied = allowing<CalibrationInfo, Disclosure>({
  savedAt: asIs,
  appVersion: asIs,
  // The report of the calibration's own run may have had to hide this count.
  data: source(always),
  analysis: asIs,
  calibrationRows: asIs,
  columns: asIs,
  holdsRows: asIs,
});

const rows = allowing<RowCounts, Disclosure>({
  read: countOn(rowsRead),
  filtered: countOn((disclosure) => filteredRows(disclosure) || newRows(disclosure)),
  excluded: countOn(excludedRows),
  train: countOn(calibrationRows),
  calibration: countOn(calibrationRows),
  test: countOn(auditedRows),
  new: countOn(newRows),
});

type FlowLine = Flow['groups'][number];

const flowLine = allowing<FlowLine, { hidden: boolean; missing: boolean[] }>({
  ...GROUP_NAME,
  rows: (count, { hidden }) => (hidden ? WITHHELD : count),
  excluded: (counts, { hidden }) => (hidden ? counts.map(() => WITHHELD) : counts),
  missing: (shares, { missing }) => shares.map((share, column) => (missing[column] ? WITHHELD : share)),
});

const flow = allowing<Flow, Disclosure>({
  filters: (filters, disclosure) =>
    filters.map(({ condition, removed }) => ({
      condition,
      removed: countOn(() => filteredRows(disclosure) || newRows(disclosure))(removed, disclosure),
    })),
  exclusions: (exclusions, disclosure) =>
    exclusions.map(({ reason, rows }) => ({ reason, rows: countOn(excludedRows)(rows, disclosure) })),
  groups: (lines, { figures, counts }) =>
    lines
      .filter((line) => !figures.isWithheld(line))
      .map((line) =>
        flowLine(line, {
          hidden: counts.flow.has(groupKey(line)),
          missing: counts.missing.map((hidden) => hidden.has(groupKey(line))),
        }),
      ),
  missingColumns: asIs,
  units: allowing<NonNullable<Flow['units']>, Disclosure>({
    train: countOn(calibrationRows),
    calibration: countOn(calibrationRows),
    test: countOn(auditedRows),
  }),
});

const newRowCount = (count: number, disclosure: Disclosure): number =>
  hidesNewRowCount(count, disclosure) ? WITHHELD : count;

const newRowMean = (mean: number | null, disclosure: Disclosure): number | null => {
  const { rows, unanswered, unbounded } = disclosure.whole.newRows!;
  return newRows(disclosure) || isFew(rows - unanswered - unbounded, disclosure.minCell) ? null : mean;
};

/** It counts unbounded rows too, and the rows that it leaves can be one small group. */
function hidesWithOutcome(count: number, disclosure: Disclosure): boolean {
  const { rows } = disclosure.whole.newRows!;
  return newRows(disclosure) || isFew(count, disclosure.minCell) || isFew(rows - count, disclosure.minCell);
}

const newLevel = allowing<NewRowFigures['groups'][number], Disclosure>({ ...GROUP_NAME, rows: asIs, flagged: asIs });

const newRowFigures = allowing<NewRowFigures, Disclosure>({
  rows: countOn(newRows),
  unanswered: countOn(newRows),
  unbounded: newRowCount,
  noted: newRowCount,
  withOutcome: (count, disclosure) => (count > 0 && hidesWithOutcome(count, disclosure) ? WITHHELD : count),
  farOutside: allowing<NonNullable<NewRowFigures['farOutside']>, Disclosure>({ rows: newRowCount, columns: asIs }),
  meanWidth: newRowMean,
  meanSetSize: newRowMean,
  flagged: countOn((disclosure) => newRows(disclosure) && testRows(disclosure)),
  groups: (levels, disclosure) =>
    levels
      .filter((level) => !disclosure.counts.newLevels.has(groupKey(level)))
      .map((level) => newLevel(level, disclosure)),
});

const driftTest = allowing<DriftTest, boolean>({
  name: asIs,
  of: asIs,
  // As the chart prints it. In full it is a fraction whose terms are counts.
  label: asIs,
  effect: (effect) => Number(effect.toFixed(2)),
  pValue: (p, hidden) => (hidden ? WITHHELD : p),
  adjustedPValue: (p, hidden) => (hidden ? WITHHELD : p),
  drifted: asIs,
});

const drift = allowing<Drift, Disclosure>({
  rows: asIs,
  tooFewRows: asIs,
  // A column's p-value can be Fisher's, on the counts of its smallest level.
  tests: (tests, { whole, figures, counts }) => {
    const hiddenLevels = [
      ...figures.withheld.filter(({ kind }) => kind === 'level'),
      ...(whole.newRows?.groups.filter((level) => counts.newLevels.has(groupKey(level))) ?? []),
    ];
    const columns = new Set(hiddenLevels.map(({ pairs: [[column]] }) => column));
    return tests.map((test) => driftTest(test, columns.has(test.name)));
  },
});

const slices = (all: Slice[], disclosure: Disclosure): Slice[] =>
  shownSlices(all, (slice) => slice.testRows, disclosure);

const adaptivity = allowing<Summary['adaptivity'], Disclosure>({
  bySize: (all, disclosure) => {
    const { analysis, overall } = disclosure.whole;
    // Without u each cell has one width, so slices by width can be the very cells that are withheld.
    const areCells = 'meanWidth' in overall && analysis.balance !== 'none' && disclosure.figures.withheld.length > 0;
    return areCells ? [] : slices(all, disclosure);
  },
  byPrediction: slices,
});

const stability = allowing<Stability, Disclosure>({
  repeats: asIs,
  groups: (groups, { figures }) => groups.filter((group) => !figures.hides(group, 'testRows')),
});

const raceFacts = allowing<RaceFacts, Disclosure>({
  measure: asIs,
  rows: countOn(calibrationRows),
  isSample: asIs,
  noise: asIs,
});

const race = allowing<Race, Disclosure>({
  criterion: (words, disclosure) => {
    const facts = disclosure.whole.race?.comparison;
    return facts ? raceCriterion(raceFacts(facts, disclosure)) : words;
  },
  comparison: raceFacts,
  candidates: asIs,
  chosen: asIs,
});

/** Every part of summary.json, and what may be published of it. */
export const shownSummary = allowing<Summary, Disclosure>({
  version: asIs,
  appVersion: asIs,
  analysis: asIs,
  data: source(rowsRead),
  newData: source(newRows),
  applied,
  calibrationFile: asIs,
  rows,
  flow,
  classes: asIs,
  overall: (overall, { figures }) => shownAudit({ overall, groups: [] }, figures).overall,
  groups: (_, { whole, figures }) => shownAudit(whole, figures).groups,
  pooled: (pooled, { figures }) => shownAudit(pooled, figures, true),
  withheld: (groups) => groups.map(({ by, pairs, label, kind }) => ({ by, pairs, label, kind })),
  sizeWithoutU: (size, disclosure) => (testRows(disclosure) ? null : size),
  adaptivity,
  hiddenGroups: (found, { figures, minCell }) => shownHiddenGroups(found, figures, minCell),
  drift: (all, disclosure) => all.map((each) => drift(each, disclosure)),
  needs: asIs,
  strictest: shownStrictest,
  cutoffRules: shownCutoffRules,
  gaps: shownGaps,
  alternatives: shownAlternatives,
  challengers: shownChallengers,
  comparisons: shownComparisons,
  profile: shownProfile,
  stability,
  monitoring: shownMonitoring,
  monitored: shownMonitored,
  race,
  surrogate: (figures, { minCell }) => (isFew(figures.rows, minCell) ? undefined : figures),
  newRows: newRowFigures,
  tried: asIs,
  warnings: shownWarnings,
});
