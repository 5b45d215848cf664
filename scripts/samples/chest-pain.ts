import { expit } from '#electron/engine/stats/logistic-line';
import { normal, type Random } from '#electron/engine/stats/random';
import { bounded, logNormal, pick, type SampleRow, syntheticId } from './draws';

/** A visit for chest pain. Women's troponin runs lower and the model ignores that, so its cut-off misses more of them. */
export function chestPainVisit(random: Random, index: number): SampleRow {
  const female = random() < 0.48;
  const age = bounded(random, 61, 14, 25, 95);
  const injury = normal(random);
  const logOdds = -2.1 + 1.9 * injury + 0.03 * (age - 61);
  const lowerReading = female ? 0.4 : 0;
  return {
    patient_id: syntheticId(index),
    age: age.toFixed(0),
    sex: female ? 'female' : 'male',
    site: pick(random, { North: 1, Central: 1, South: 1 }),
    troponin: (logNormal(random, 9, 0.15) * Math.exp(0.9 * (injury - lowerReading))).toFixed(1),
    predicted_risk: Math.max(0.001, Math.min(0.999, expit(logOdds - 1.9 * lowerReading))).toFixed(3),
    heart_attack: random() < expit(logOdds) ? 'yes' : 'no',
  };
}
