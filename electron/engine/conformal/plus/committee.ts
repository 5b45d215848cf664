import { predictBeliefs, type Classifier } from '../../fit/classifier';
import type { Inputs } from '../../fit/inputs';
import { predictBand, type Regressor } from '../../fit/regressor';
import { designRows, type Design } from '../../models/design-matrix';
import { stopIfCancelled, type Runtime } from '../../runtime';
import type { Rows } from '../../table/rows';

/** The models of Jackknife+ or CV+: member i never saw fold i. */
export type Committee = { size: number } & (
  | { kind: 'regressors'; members: Regressor[] }
  | { kind: 'classifiers'; members: Classifier[]; classCount: number }
  /** size × (width + 1), intercept first. */
  | { kind: 'lines'; design: Design; coefficients: Float64Array }
);

/** What every member says of some rows. */
export interface Opinions {
  /** rows × members; with classes, rows × members × classes. */
  values: Float64Array;
  /** rows × members. Absent when u is 1 throughout. */
  u?: Float64Array;
}

/** Four rows at a time, so that each coefficient is loaded once for four products. */
function lineOpinions(design: Design, coefficients: Float64Array, size: number, inputs: Inputs, rows: Rows): Opinions {
  const { width } = design;
  const padded = Math.ceil(rows.length / 4) * 4;
  const x = new Float64Array(padded * width);
  x.set(designRows(design, inputs.features, rows));
  const values = new Float64Array(padded * size);
  for (let row = 0; row < padded; row += 4) {
    for (let member = 0, at = 0; member < size; member++) {
      let a = coefficients[at++];
      let b = a;
      let c = a;
      let d = a;
      for (let j = row * width, end = j + width; j < end; j++) {
        const coefficient = coefficients[at++];
        a += coefficient * x[j];
        b += coefficient * x[j + width];
        c += coefficient * x[j + 2 * width];
        d += coefficient * x[j + 3 * width];
      }
      values[row * size + member] = a;
      values[(row + 1) * size + member] = b;
      values[(row + 2) * size + member] = c;
      values[(row + 3) * size + member] = d;
    }
  }
  return { values };
}

/** Numbers that one member gives for one row. */
export function valuesPerOpinion(committee: Committee): number {
  return committee.kind === 'classifiers' ? committee.classCount : 1;
}

export function opinionsOf(committee: Committee, inputs: Inputs, rows: Rows, runtime: Runtime): Opinions {
  const { size } = committee;
  if (committee.kind === 'lines') return lineOpinions(committee.design, committee.coefficients, size, inputs, rows);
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
