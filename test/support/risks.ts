import { expit } from '#electron/engine/stats/logistic-line';
import { simulate } from './analyses';

export const RISK = { task: 'risk', target: 'died', model: { kind: 'supplied', prediction: 'risk' } };
export const given = (cutoff, more = {}) => ({ ...RISK, method: { kind: 'as-given', cutoff, ...more } });
export const promising = (promise, more = {}) => ({ ...RISK, method: { kind: 'split', promise }, ...more });

/** Synthetic patients with true risks, but that women's are understated by `bias` on the logit scale. */
export function patients(count, seed, bias = 0) {
  return simulate(count, seed, (uniform, gauss) => {
    const x = gauss();
    const sex = uniform() < 0.4 ? 'F' : 'M';
    const site = 'AABC'[Math.floor(4 * uniform())];
    const died = Number(uniform() < expit(1.5 * x - 1));
    return { x, sex, site, died, risk: expit(1.5 * x - 1 - (sex === 'F' ? bias : 0)) };
  });
}
