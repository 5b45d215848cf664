import { writeCsv } from './steps';

export const MARKUP = '<img src=x onerror=document.body.dataset.ran=1>';
export const LONG_NAME = 'W'.repeat(300);
const LEVELS = [MARKUP, '=1+1', '__proto__', '{a|b}', 'مستشفى الأمل', '東京病院', `${'M'.repeat(300)}!`];

/** A synthetic table whose names are awkward in every way, with 60 levels in the column of the long name. */
export function writeAwkwardTable(folder: string) {
  const rows = Array.from({ length: 4200 }, (_, i) => {
    const prediction = 5 + ((i * 37) % 101) / 20;
    const error = (((i * 7919) % 997) / 997 - 0.5) * (i % LEVELS.length === 0 ? 4 : 1);
    return [
      LEVELS[i % LEVELS.length],
      `ward ${i % 60} ${'of the north wing '.repeat(i % 60 === 0 ? 16 : 0)}`,
      i % 2 ? 'a' : 'b',
      prediction.toFixed(2),
      (prediction + error).toFixed(3),
    ];
  });
  return writeCsv(folder, `${'long-'.repeat(40)}.csv`, [
    ['__proto__', LONG_NAME, MARKUP, 'prediction', 'outcome'],
    ...rows,
  ]);
}
