import { normal, randomStream } from '#electron/engine/stats/random';

export const MONITOR = { column: 'date', period: 'month' } as const;

/** Synthetic rows of one month of 2024. From July on, the noise at site B is three times as large. */
export function monthRecords(month, count = 120) {
  const uniform = randomStream(month, 'month');
  return Array.from({ length: count }, (_, row) => {
    const site = 'ABC'[row % 3];
    const pred = Number((50 + 10 * uniform()).toFixed(2));
    const y = Number((pred + (site === 'B' && month >= 7 ? 3 : 1) * normal(uniform)).toFixed(3));
    return { date: `2024-${String(month).padStart(2, '0')}-${10 + (row % 18)}`, site, pred, y };
  });
}

export const YEAR = Array.from({ length: 12 }, (_, index) => index + 1);

export const BY_SITE = {
  task: 'regression',
  target: 'y',
  model: { kind: 'supplied', prediction: 'pred' },
  groups: ['site'],
} as const;
