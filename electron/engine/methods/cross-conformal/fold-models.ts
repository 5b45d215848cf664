import { predictBeliefs, type Classifier } from '../../tasks/classification/classifier';
import type { Inputs } from '../../data/inputs';
import { predictBand, type Regressor } from '../../tasks/regression/regressor';
import type { Design } from '../../learners/design-matrix';
import { stopIfCancelled, type Runtime } from '../../runtime';
import type { Rows } from '../../stats/rows';

/** The models of Jackknife+ or CV+: member i never saw fold i. */
export type Committee = Members | Lines;

export type Members = { size: number } & (
  { kind: 'regressors'; members: Regressor[] } | { kind: 'classifiers'; members: Classifier[]; classCount: number }
);

/** Linear members that share one design. */
export interface Lines {
  kind: 'lines';
  size: number;
  design: Design;
  /** members × (width + 1), intercept first. */
  coefficients: Float64Array;
}

/** What every member says of some rows. */
export interface Opinions {
  /** rows × members; with classes, rows × members × classes. */
  values: Float64Array;
  /** rows × members. Absent when u is 1 throughout. */
  u?: Float64Array;
}

/** Numbers that one member gives for one row. */
export function valuesPerOpinion(committee: Committee): number {
  return committee.kind === 'classifiers' ? committee.classCount : 1;
}

export function opinionsOf(committee: Members, inputs: Inputs, rows: Rows, runtime: Runtime): Opinions {
  const { size } = committee;
  const width = valuesPerOpinion(committee);
  const values = new Float64Array(rows.length * size * width);
  const u = new Float64Array(rows.length * size);
  const record = (member: number, own: Float64Array, ownU: Float64Array): void => {
    for (let i = 0; i < rows.length; i++) {
      for (let c = 0; c < width; c++) values[(i * size + member) * width + c] = own[i * width + c];
      u[i * size + member] = ownU[i];
    }
  };
  for (let member = 0; member < size; member++) {
    stopIfCancelled(runtime);
    if (committee.kind === 'classifiers') {
      const beliefs = predictBeliefs(committee.members[member], inputs, rows);
      record(member, beliefs.probabilities, beliefs.u);
    } else {
      const band = predictBand(committee.members[member], inputs, rows);
      record(member, band.prediction, band.u);
    }
  }
  return u.every((value) => value === 1) ? { values } : { values, u };
}
