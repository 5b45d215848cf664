import { normal, type Random } from '#electron/engine/stats/random';
import { bounded, logNormal, pick, type SampleRow, sometimesMissing, syntheticId } from './draws';

/** A blood panel. The mobile unit's analyser is noisier, so one threshold for all over-flags its clean panels. */
export function bloodPanel(random: Random, index: number): SampleRow {
  const laboratory = pick(random, { main: 7, mobile: 3 });
  const male = random() < 0.48;
  const fault = pick(random, { none: 95, kidney: 1.5, anaemia: 1.5, infection: 1, sodium: 1 });
  const size = 0.5 + random();
  const shift = (kind: typeof fault, amount: number): number => (fault === kind ? amount * size : 0);
  const noise = laboratory === 'mobile' ? 1.3 : 1;
  const measured = (mean: number, spread: number): number => mean + noise * spread * normal(random);
  return {
    sample_id: syntheticId(index),
    laboratory,
    sex: male ? 'male' : 'female',
    age: bounded(random, 52, 17, 18, 92).toFixed(0),
    sodium: measured(140 - shift('sodium', 13), 2.2).toFixed(0),
    potassium: sometimesMissing(random, 0.02, measured(4.2 + shift('kidney', 1.1), 0.33).toFixed(1)),
    creatinine: logNormal(random, (male ? 84 : 68) + shift('kidney', 90), 0.15 * noise).toFixed(0),
    haemoglobin: measured((male ? 148 : 134) - shift('anaemia', 52), 9).toFixed(0),
    white_cells: logNormal(random, 6.6 + shift('infection', 11), 0.22 * noise).toFixed(1),
    status: fault === 'none' ? 'normal' : 'abnormal',
  };
}
