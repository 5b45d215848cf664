import { requiredColumns, uColumnNames } from '#shared/analysis/roles';
import type { ColumnType } from '#shared/table-info';
import type { Fences } from '../stats/fences';
import type { Sample } from '../calibration/balancing';
import { toTargetScale } from '../data/transform';
import { findColumn } from '../data/columns';
import type { Encoding } from '../data/encoding';
import type { GroupIndex } from '../data/grouping';
import { gather, gatherInts } from '../stats/rows';
import type { BoundAnalysis } from '../data/bind';
import type { Cohort, Duties } from '../data/cohort';
import { scoresOf } from './conformalise';
import { fenceColumns } from '../diagnostics/far-outside';
import { fitNoModel, type NoModel } from './no-model';
import type { Fitted, Predictor } from './predictor';
import { buildWatch, describingColumns, outputSignal, type Watch } from '../diagnostics/drift';

/**
 * All that is needed to answer for a row of any table. A run answers its test rows from this, and saving stores it,
 * so the two can't disagree.
 */
export interface Calibration {
  /** With no `auto` left, but for the outlier detector of that name. */
  analysis: BoundAnalysis;
  /** The types that the columns in use were read as. */
  columns: { name: string; type: ColumnType }[];
  features: Encoding[];
  classes?: string[];
  groups: GroupIndex;
  predictor: Predictor;
  sample: Sample;
  noModel?: NoModel;
  watch?: Watch;
  /** Absent from a calibration that was saved without them. */
  fences?: Fences[];
}

/** The columns that a new table must have. */
export function neededColumns({ analysis, features }: Pick<Calibration, 'analysis' | 'features'>): string[] {
  const groups = analysis.groups.map(({ column }) => column);
  const names = [
    ...features.map(({ name }) => name),
    ...requiredColumns(analysis),
    ...uColumnNames(analysis),
    ...groups,
  ];
  return [...new Set(names)];
}

function noModelOf(
  cohort: Cohort,
  { fitted, scored }: Duties,
  sample: Sample,
  sampleY: Float64Array,
  analysis: BoundAnalysis,
): NoModel | undefined {
  const { y, grouping, classes, included } = cohort;
  if (analysis.task === 'outliers') return undefined;
  // The file's own intervals have no calibration rows, so their baseline is taken from the rows that audit them.
  if (scored.length === 0) {
    return fitNoModel(y, included, { cells: gatherInts(grouping.cellOf, included) }, gather(y, included), 0, analysis);
  }
  return fitNoModel(y, fitted.length > 0 ? fitted : scored, sample, sampleY, classes?.length ?? 0, analysis);
}

export function calibrate(
  cohort: Cohort,
  duties: Duties,
  fitted: Fitted,
  features: Encoding[],
  analysis: BoundAnalysis,
): Calibration {
  const { table, grouping, classes, included } = cohort;
  const { predictor, scored: outputs, folds } = fitted;
  const y = gather(cohort.y, duties.scored);
  const scores = scoresOf(outputs, y, analysis);
  const cells = gatherInts(grouping.cellOf, duties.scored);
  const sample = { scores, cells, folds, classes: classes && gatherInts(cohort.y, duties.scored) };

  const described = describingColumns(table, analysis);
  const output = outputs.kind === 'scores' ? undefined : toTargetScale(outputSignal(outputs), analysis.transform);
  const optional = [analysis.target, analysis.split.unit, ...analysis.filter.map(({ column }) => column)];
  const named = [...neededColumns({ analysis, features }), ...optional].flatMap(
    (name) => (name && findColumn(table, name)) || [],
  );
  return {
    analysis,
    columns: [...new Set([...named, ...described])].map(({ name, type }) => ({ name, type })),
    features,
    classes,
    groups: { columns: grouping.columns, cells: grouping.cells },
    predictor,
    sample,
    noModel: noModelOf(cohort, duties, sample, y, analysis),
    fences: fenceColumns(cohort, described, analysis),
    watch: scores.length > 0 ? buildWatch(table, described, included, duties.scored, { output, scores }) : undefined,
  };
}
