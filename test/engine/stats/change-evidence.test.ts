import { expect, test } from 'vitest';
import { detectableMissRate, evidenceProcess, logAlarmLimit } from '#electron/engine/stats/change-evidence';
import { randomStream } from '#electron/engine/stats/random';

const TOLERATED = 0.15;

function binomial(random, rows, rate) {
  let count = 0;
  for (let row = 0; row < rows; row++) count += Number(random() < rate);
  return count;
}

/** The first period, from 1, in which these counts of rows and misses raise the alarm; 0 if none does. */
function alarmOf(counts, series = 8) {
  const evidence = evidenceProcess(TOLERATED);
  return 1 + counts.findIndex(([rows, misses]) => evidence(rows, misses) >= logAlarmLimit(series));
}

const shareOf = (runs, happens) => Array.from({ length: runs }, happens).filter(Boolean).length / runs;

test('the running sum is the sum over every start, written out', () => {
  const counts = [
    [40, 3],
    [0, 0],
    [55, 20],
    [12, 12],
    [80, 9],
  ];
  const evidence = evidenceProcess(TOLERATED);
  counts.forEach(([rows, misses], last) => {
    let expected = 1 / (last + 2);
    for (let start = 0; start <= last; start++) {
      for (const ratio of [1.5, 2, 4]) {
        const rate = (ratio * TOLERATED) / (1 - TOLERATED + ratio * TOLERATED);
        const product = counts
          .slice(start, last + 1)
          .reduce((all, [m, x]) => all * (rate / TOLERATED) ** x * ((1 - rate) / (1 - TOLERATED)) ** (m - x), 1);
        expected += product / 3 / ((start + 1) * (start + 2));
      }
    }
    expect(evidence(rows, misses)).toBeCloseTo(Math.log(expected), 10);
  });
});

test('evidence stays finite over millions of rows', () => {
  const evidence = evidenceProcess(TOLERATED);
  expect(evidence(5e6, 0)).toBeCloseTo(Math.log(1 / 2), 10);
  expect(evidence(5e6, 5e6)).toBeCloseTo(5e6 * Math.log(4 / 1.45) - Math.log(18), 4);
});

test.each([0.1, TOLERATED])(
  'at a miss rate of %f, at most one calibration in 20 alarms in 36 months and 8 series',
  (rate) => {
    const random = randomStream(1, 'sound');
    const share = shareOf(1000, () => {
      // Everyone, and seven levels that share out about 300 rows a month.
      const levels = Array.from({ length: 7 }, () =>
        Array.from({ length: 36 }, () => [43, binomial(random, 43, rate)]),
      );
      const everyone = levels[0].map((_, t) => [301, levels.reduce((sum, months) => sum + months[t][1], 0)]);
      return [everyone, ...levels].some((counts) => alarmOf(counts) > 0);
    });
    expect(share).toBeLessThanOrEqual(0.05);
  },
);

test.each([1, 13, 34])('misses that rise from 0.1 to 0.25 in month %i alarm within three months', (start) => {
  const random = randomStream(2, 'change');
  const share = shareOf(1000, () => {
    const months = Array.from({ length: start + 2 }, (_, t) => [
      300,
      binomial(random, 300, t + 1 < start ? 0.1 : 0.25),
    ]);
    return alarmOf(months) >= start;
  });
  expect(share).toBeGreaterThan(0.9);
});

test('the detectable rate does raise the alarm four times in five, and too few rows have none', () => {
  const random = randomStream(3, 'power');
  const rate = detectableMissRate(300, 10, TOLERATED, logAlarmLimit(8));
  const share = shareOf(1000, () =>
    alarmOf(Array.from({ length: 12 }, (_, t) => [100, binomial(random, 100, t < 9 ? 0.1 : rate)])),
  );
  expect(share).toBeGreaterThan(0.8 - 4 * Math.sqrt((0.8 * 0.2) / 1000));
  expect(share).toBeLessThan(0.95);
  expect(detectableMissRate(4, 1, TOLERATED, logAlarmLimit(8))).toBeNull();
});
