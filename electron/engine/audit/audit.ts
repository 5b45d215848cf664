import type { Analysis } from '#shared/analysis/schema';
import type { Audit, Figures, GroupFigures } from '#shared/results/figures';
import type { Answers } from '../conformal/answers';
import type { Intervals } from '../tasks/regression/intervals';
import { ratio, sumAt } from '../stats/summaries';
import { stopIfCancelled, type Runtime } from '../runtime';
import { groupLabel, totalOver } from '../data/grouping';
import type { Rows } from '../stats/rows';
import { isGuaranteed, type Backing } from './calibration-counts';
import type { AuditGroup, Subset } from './groups';
import { intervalFigures, tallyIntervals, type CellTallies } from '../tasks/regression/figures';
import type { Judgement } from './judgement';
import { outlierFigures } from '../tasks/outliers/figures';
import { setFigures } from '../tasks/classification/figures';
import { clopperPearson, holm, shortfallPValue } from '../stats/coverage-tests';
import { concluded } from './verdict';

/** With no model at all: the one prediction, and each cell's width or set size. */
export interface NoModelFigures {
  prediction: number;
  sizes: Float64Array;
}

/** One balance's answers for some rows, and all that they are held against. */
export interface Evidence {
  analysis: Analysis;
  answers: Answers;
  judgement: Judgement;
  y: Float64Array;
  cells: Int32Array;
  cellCount: number;
  backingOf(subset: Subset): Backing;
  noModel?: NoModelFigures;
  /** Something in the data takes the guarantee away. */
  voided: boolean;
  /** For outliers: each cell's rows and known outliers in the whole file. */
  census?: { rows: Int32Array; outliers: Int32Array };
}

type Measured = Omit<Figures, 'verdict'>;

/** The places that count toward coverage: bounded, and for outliers clean. */
export function countedPlaces({ answers, judgement, y }: Evidence, places: Rows): Rows {
  const { unbounded } = judgement;
  if (answers.task === 'outliers') return places.filter((place) => !unbounded[place] && y[place] === 0);
  return judgement.anyUnbounded ? places.filter((place) => !unbounded[place]) : places;
}

function noModelSetSize({ noModel, cells }: Evidence, places: Rows): number | null {
  if (!noModel) return null;
  let sum = 0;
  for (let i = 0; i < places.length; i++) sum += noModel.sizes[cells[places[i]]];
  return ratio(sum, places.length);
}

function talliesOf(
  { y, cells, cellCount, noModel, analysis }: Evidence,
  intervals: Intervals,
  counted: Rows,
): CellTallies {
  const { decisionThreshold } = analysis;
  const noModelPrediction = noModel?.prediction ?? NaN;
  return tallyIntervals({ intervals, y, cells, cellCount, noModelPrediction, decisionThreshold }, counted);
}

function taskFigures(evidence: Evidence, subset: Subset, counted: Rows, tallies?: CellTallies): Partial<Figures> {
  const { answers, y, analysis, census } = evidence;
  switch (answers.task) {
    case 'regression':
      return intervalFigures(
        tallies ?? talliesOf(evidence, answers, counted),
        subset.cells,
        evidence.noModel?.sizes,
        analysis,
      );
    case 'classification':
      return { ...setFigures(answers, y, counted), noModelSetSize: noModelSetSize(evidence, counted) };
    case 'outliers': {
      const known = subset.places.filter((place) => y[place] === 1);
      const prevalence =
        census && ratio(totalOver(subset.cells, census.outliers), totalOver(subset.cells, census.rows));
      return outlierFigures(answers, counted, known, prevalence ?? 0);
    }
  }
}

function measure(evidence: Evidence, subset: Subset, tallies?: CellTallies): Measured {
  const { own, behind } = evidence.backingOf(subset);
  const counted = countedPlaces(evidence, subset.places);
  const testRows = counted.length;
  const more = taskFigures(evidence, subset, counted, tallies);
  const { missedAbove, missedBelow = 0 } = more;
  const covered =
    missedAbove === undefined ? sumAt(evidence.judgement.covered, counted) : testRows - missedAbove - missedBelow;
  return {
    testRows,
    unbounded: subset.places.length - testRows - (more.knownOutliers ?? 0),
    covered,
    coverage: ratio(covered, testRows),
    ci: testRows > 0 ? clopperPearson(covered, testRows) : null,
    pValue: testRows > 0 ? shortfallPValue(covered, testRows, behind, evidence.analysis.alpha) : null,
    calibrationRows: own,
    ...more,
  };
}

/**
 * Audits subsets as one family: Holm's adjustment runs over those that have test rows. Subsets that are whole cells
 * can share everyone's `tallies`.
 */
export function auditFamily(
  evidence: Evidence,
  subsets: Subset[],
  runtime: Runtime,
  tallies?: CellTallies,
): (Figures & { adjustedPValue: number | null })[] {
  const measured = subsets.map((subset) => {
    stopIfCancelled(runtime);
    return measure(evidence, subset, tallies);
  });
  const adjusted = holm(measured.flatMap(({ pValue }) => pValue ?? []));
  let tested = 0;
  return measured.map((figures) => {
    const adjustedPValue = figures.pValue === null ? null : adjusted[tested++];
    return concluded({ ...figures, adjustedPValue }, adjustedPValue, evidence.analysis);
  });
}

export function audit(evidence: Evidence, everyone: Subset, groups: AuditGroup[], runtime: Runtime): Audit {
  const { analysis, answers, backingOf } = evidence;
  const tallies =
    answers.task === 'regression' ? talliesOf(evidence, answers, countedPlaces(evidence, everyone.places)) : undefined;
  const family = (members: AuditGroup[]): GroupFigures[] =>
    auditFamily(evidence, members, runtime, tallies).map((figures, i) => ({
      by: Object.fromEntries(members[i].pairs),
      label: groupLabel(members[i].pairs),
      kind: members[i].kind,
      ...figures,
      guaranteed: !evidence.voided && isGuaranteed(members[i], backingOf(members[i]), analysis),
    }));
  const overall = measure(evidence, everyone, tallies);
  return {
    overall: concluded(overall, overall.pValue, analysis),
    groups: [
      ...family(groups.filter(({ kind }) => kind !== 'class')),
      ...family(groups.filter(({ kind }) => kind === 'class')),
    ],
  };
}
