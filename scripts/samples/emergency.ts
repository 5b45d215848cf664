import { normal, type Random } from '#electron/engine/stats/random';
import { bounded, logNormal, pick, type SampleRow, sometimesMissing, syntheticId } from './draws';

/** A visit to an emergency department. Few go to intensive care, so one threshold for all misses that class most. */
export function emergencyVisit(random: Random, index: number): SampleRow {
  const age = bounded(random, 57, 20, 18, 98);
  const illness = normal(random) + 0.015 * (age - 57);
  const severity = Math.log1p(Math.exp(1.5 * illness));
  const need = illness + 0.35 * normal(random);
  return {
    patient_id: syntheticId(index),
    age: age.toFixed(0),
    sex: pick(random, { female: 1, male: 1 }),
    arrival: random() < 1 / (1 + Math.exp(0.8 - illness)) ? 'ambulance' : 'walk-in',
    heart_rate: bounded(random, 76 + 12 * severity, 10, 40, 190).toFixed(0),
    breathing_rate: bounded(random, 15 + 3.2 * severity, 2.2, 8, 50).toFixed(0),
    oxygen_saturation: bounded(random, 98 - 2.2 * severity, 1.6, 70, 100).toFixed(0),
    systolic_bp: bounded(random, 134 - 9 * severity + 0.25 * (age - 57), 16, 60, 220).toFixed(0),
    lactate: sometimesMissing(random, 0.3 / (1 + severity), logNormal(random, 1 + 0.7 * severity, 0.28).toFixed(1)),
    destination: need > 1.35 ? 'intensive care' : need > 0.2 ? 'ward' : 'home',
  };
}
