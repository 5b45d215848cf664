import { normal, type Random } from '#electron/engine/stats/random';
import { bounded, logNormal, pick, type SampleRow, sometimesMissing, syntheticId } from './draws';

/** A patient of a metabolic clinic. HbA1c varies far more with diabetes, so one threshold for all fails that group. */
export function clinicPatient(random: Random, index: number): SampleRow {
  const female = random() < 0.52;
  const age = bounded(random, 56, 15, 18, 92);
  const bmi = bounded(random, 27.5, 5.2, 16.5, 52);
  const diabetes = random() < 1 / (1 + Math.exp(0.85 - 0.035 * (age - 56) - 0.09 * (bmi - 27.5)));
  const glucose = diabetes ? logNormal(random, 8.1, 0.24) : logNormal(random, 5.05 + 0.006 * (age - 56), 0.1);
  const triglycerides = logNormal(random, (diabetes ? 1.7 : 1.25) + 0.02 * (bmi - 27.5), 0.42);
  const expected =
    (diabetes ? 3.75 : 3.1) + 0.44 * glucose + 0.006 * (age - 56) + 0.012 * (bmi - 27.5) + 0.04 * triglycerides;
  const spread = diabetes ? 0.7 : 0.25;
  return {
    patient_id: syntheticId(index),
    age: age.toFixed(0),
    sex: female ? 'female' : 'male',
    site: pick(random, { North: 4, Central: 4, South: 2 }),
    diabetes: diabetes ? 'yes' : 'no',
    bmi: sometimesMissing(random, 0.03, bmi.toFixed(1)),
    fasting_glucose: glucose.toFixed(1),
    triglycerides: sometimesMissing(random, diabetes ? 0.04 : 0.11, triglycerides.toFixed(1)),
    hba1c: logNormal(random, expected, spread / expected).toFixed(1),
    vendor_prediction: (expected + 0.08 * normal(random)).toFixed(2),
  };
}
