import { isUsable } from '#shared/analysis/roles';
import type { Condition } from '#shared/analysis/schema';
import type { Drift, HiddenGroup } from '#shared/results/diagnostics';
import type { Summary } from '#shared/results/summary';
import { auditFamily } from '../audit/audit';
import { searchHiddenGroups } from '../audit/hidden-groups';
import { sizesOf } from '../audit/judgement';
import { binsAt, equalBins, rangeLabel, sliceOf, type Bin } from '../audit/slices';
import { balance } from '../conformal/balancing';
import { meanAt } from '../maths/summaries';
import type { Runtime } from '../runtime';
import { findColumn } from '../table/columns';
import { gather, gatherInts, type Rows } from '../table/rows';
import type { Column } from '../table/table';
import { answersOf, scoresOf } from './conformalise';
import type { Evaluation } from './evaluation';
import { withoutU, type ScorableOutputs } from './outputs';
import { driftOf, outputSignal } from './watch';

export function adaptivityOf({ evidence: { answers, judgement }, counted }: Evaluation): Summary['adaptivity'] {
  if (answers.task === 'outliers' || counted.length === 0) return { bySize: [], byPrediction: [] };
  const slices = (bins: Bin[], format?: (value: number) => string): Summary['adaptivity']['bySize'] =>
    bins.map((bin) => sliceOf(rangeLabel(bin, format), bin.places, judgement.covered));
  return {
    bySize:
      answers.task === 'regression'
        ? slices(equalBins(judgement.sizes, counted, 5))
        : slices(binsAt(judgement.sizes, counted, [0, 1, 2, 3, 4, 5, 10, 20]), String),
    byPrediction: slices(equalBins(outputSignal(answers), counted, 5)),
  };
}

/** Columns that a weak group may be described by. */
function searchedColumns({ batch: { table }, calibration: { analysis, features } }: Evaluation): Column[] {
  const { task, target, split, model } = analysis;
  // A detector is meant to flag extreme values of what it reads, so finding that it does would be no finding.
  const detected = features.filter(({ levels }) => !levels).map(({ name }) => name);
  const left = [
    target,
    split.unit,
    ...(task === 'outliers' ? [...detected, 'score' in model ? model.score : undefined] : []),
  ];
  const leftOut = new Set(left.map((name) => name && findColumn(table, name)));
  return table.columns.filter((column) => isUsable(column) && !column.question && !leftOut.has(column));
}

/** Weak groups that the half of the test rows unseen by the search confirms. */
export function hiddenGroupsOf(evaluation: Evaluation, runtime: Runtime): HiddenGroup[] {
  const { batch, evidence, counted } = evaluation;
  const { alpha, seed, groups: named } = evidence.analysis;
  const covered = new Uint8Array(counted.length);
  for (let i = 0; i < covered.length; i++) covered[i] = evidence.judgement.covered[counted[i]];
  const rows = gatherInts(batch.rows, counted);
  // The audit itself covers every level and cell of the named columns; only their bands can be drawn differently.
  const isNamed = ({ column }: Condition): boolean => named.some((group) => group.column === column && !group.cuts);
  const rules = searchHiddenGroups({ columns: searchedColumns(evaluation), rows, covered, alpha, seed }).filter(
    ({ conditions }) => !conditions.every(isNamed),
  );
  const subsets = rules.map((rule) => {
    const places = gatherInts(counted, rule.places);
    return { places, cells: [...new Set(gatherInts(batch.cells, places))] };
  });
  return auditFamily(evidence, subsets, runtime).flatMap((figures, i) => {
    const { rule, conditions, groups } = rules[i];
    const { verdict, adjustedPValue } = figures;
    return verdict === 'under-covered' && adjustedPValue !== null
      ? { rule, conditions, groups, ...figures, adjustedPValue }
      : [];
  });
}

/** The batch against the calibration rows. Known outliers are expected to differ, so they are left out. */
export function driftOfBatch(evaluation: Evaluation): Drift[] {
  const { calibration, batch, outputs, evidence } = evaluation;
  const { answers, analysis } = evidence;
  const isOutliers = answers.task === 'outliers';
  const all: Rows = isOutliers ? batch.counted.filter((place) => batch.y[place] !== 1) : batch.counted;
  if (!calibration.watch || all.length === 0) return [];
  const scorable = outputs.kind !== 'question' && (isOutliers || batch.audited.length > 0);
  const signals = {
    output: isOutliers ? undefined : outputSignal(answers),
    scores: scorable ? scoresOf(outputs, batch.y, analysis) : undefined,
  };
  const places = { all, scored: isOutliers ? all : batch.audited };
  return [{ rows: batch.source, tests: driftOf(calibration.watch, batch.table, batch.rows, places, signals) }];
}

/** The mean width or set size of the same model, balance and rows when u is 1. */
export async function sizeWithoutU(
  { calibration, batch, outputs, counted }: Evaluation,
  scored: { outputs: ScorableOutputs; rows: Rows; y: Float64Array },
  runtime: Runtime,
): Promise<number | null> {
  const { analysis, classes = [] } = calibration;
  runtime.progress('Comparing with no u', 0);
  const sample = {
    ...calibration.sample,
    scores: scoresOf(withoutU(scored.outputs), gather(scored.y, scored.rows), analysis),
  };
  const balancing = balance(sample, batch.grouping, classes.length, analysis, runtime);
  const [answers] = await answersOf(withoutU(outputs), batch.cells, sample, [balancing], analysis, runtime);
  const size = meanAt(sizesOf(answers), counted);
  return Number.isFinite(size) ? size : null;
}
