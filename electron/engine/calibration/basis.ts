import { requiredColumns, uColumnNames } from '#shared/analysis/roles';
import type { ColumnType } from '#shared/table-info';
import type { BoundAnalysis } from '../data/bind';
import type { Encoding } from '../data/encoding';
import type { GroupIndex } from '../data/grouping';
import type { Sample } from './balancing';

/** What any model must beat: the same guess for everyone, calibrated in the same way. */
export interface Baseline {
  /** The median outcome on the fitted scale, or each class's share. */
  guess: number[];
  sample: Sample;
}

/** What a calibration holds apart from its fitted models. */
export interface CalibrationBasis {
  /** With no `auto` left, but for the outlier detector of that name. */
  analysis: BoundAnalysis;
  /** The types that the columns in use were read as. */
  columns: { name: string; type: ColumnType }[];
  features: Encoding[];
  classes?: string[];
  groups: GroupIndex;
  sample: Sample;
  baseline?: Baseline;
}

/** The columns that a new table must have. */
export function neededColumns({ analysis, features }: Pick<CalibrationBasis, 'analysis' | 'features'>): string[] {
  const groups = analysis.groups.map(({ column }) => column);
  const names = [
    ...features.map(({ name }) => name),
    ...requiredColumns(analysis),
    ...uColumnNames(analysis),
    ...groups,
  ];
  return [...new Set(names)];
}
