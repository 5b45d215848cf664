import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { aucOf } from '#electron/engine/stats/auc';
import { kaplanMeierRisk } from '#electron/engine/stats/kaplan-meier';
import { fitLine, logit } from '#electron/engine/stats/logistic-line';
import { fisherExact, katzInterval, newcombeInterval, Z } from '#electron/engine/stats/proportions';
import { allRows } from '#electron/engine/stats/rows';
import { scoreTableOf } from '#electron/engine/stats/score-table';
import { vennAbers } from '#electron/engine/stats/venn-abers';

const tableFrom = (rows) =>
  scoreTableOf(
    Float64Array.from(rows, ([score]) => score),
    allRows(rows.length),
    (place) => rows[place][1] === 1,
  );
const tiedRows = fc.array(fc.tuple(fc.integer({ min: 0, max: 8 }), fc.integer({ min: 0, max: 1 })), {
  minLength: 1,
  maxLength: 30,
});
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const variance = (values) => values.reduce((sum, value) => sum + (value - mean(values)) ** 2, 0) / (values.length - 1);

test('AUC and DeLong’s interval are those of comparing every pair', () => {
  fc.assert(
    fc.property(tiedRows, (rows) => {
      const [events, others] = [1, 0].map((y) => rows.filter((row) => row[1] === y).map(([score]) => score));
      const auc = aucOf(tableFrom(rows));
      if (events.length === 0 || others.length === 0) return void expect(auc).toBeNull();
      const wins = (a, b) => (Math.sign(a - b) + 1) / 2;
      const placements = [
        events.map((a) => mean(others.map((b) => wins(a, b)))),
        others.map((b) => mean(events.map((a) => wins(a, b)))),
      ];
      expect(auc.value).toBeCloseTo(mean(placements[0]), 12);
      const error = Math.sqrt(variance(placements[0]) / events.length + variance(placements[1]) / others.length);
      if (!(error > 1e-9)) return void expect(auc.ci).toBeNull();
      expect(logit(auc.ci[1]) - logit(auc.value)).toBeCloseTo((Z * error) / (auc.value * (1 - auc.value)), 8);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('Venn–Abers gives what two isotonic fits with the row added give', () => {
  // The isotonic fit at a score is the largest, over starts, of the smallest mean of a run that holds it.
  const isotonicAt = (rows, score) => {
    const scores = rows.map(([own]) => own);
    const meanOver = (from, to) => mean(rows.filter(([own]) => own >= from && own <= to).map(([, y]) => y));
    const ends = scores.filter((own) => own >= score);
    return Math.max(
      ...scores.filter((own) => own <= score).map((from) => Math.min(...ends.map((to) => meanOver(from, to)))),
    );
  };
  fc.assert(
    fc.property(tiedRows, fc.integer({ min: -2, max: 18 }), (rows, twice) => {
      const score = twice / 2;
      const [p0, p1] = [0, 1].map((y) => isotonicAt([...rows, [score, y]], score));
      expect(vennAbers(tableFrom(rows))(score)).toBeCloseTo(p1 / (1 - p0 + p1), 12);
    }),
    { seed: 1, numRuns: 400 },
  );
});

test('Fisher’s p is the chance of all tables that are no likelier', () => {
  const choose = (n, k) => (k < 0 || k > n ? 0 : k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
  const share = fc.integer({ min: 1, max: 25 }).chain((n) => fc.tuple(fc.nat(n), fc.constant(n)));
  fc.assert(
    fc.property(share, share, ([a, n], [b, m]) => {
      const mass = (x) => (choose(n, x) * choose(m, a + b - x)) / choose(n + m, a + b);
      const masses = Array.from({ length: n + 1 }, (_, x) => mass(x)).filter((each) => each <= mass(a) * (1 + 1e-7));
      expect(fisherExact([a, n], [b, m])).toBeCloseTo(masses.length * mean(masses), 10);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('the intervals for a difference and a ratio match published examples', () => {
  // Newcombe (1998), table II, examples (a) and (g).
  expect(newcombeInterval([56, 70], [48, 80])).toEqual([0.0524, 0.3339].map((end) => expect.closeTo(end, 4)));
  expect(newcombeInterval([10, 10], [0, 20])).toEqual([0.6791, 1].map((end) => expect.closeTo(end, 4)));
  expect(katzInterval([0, 10], [3, 10])).toBeNull();
});

describe('a logistic line', () => {
  const lineOf = (rows) => fitLine({ ...tableFrom(rows), x: tableFrom(rows).scores });
  const repeated = (count, row) => Array.from({ length: count }, () => row);

  test.each([0, 1e9])('through two scores near %d has the log odds ratio as its slope, with Woolf’s error', (from) => {
    const counts = [
      [1, [from, 1]],
      [999, [from, 0]],
      [300, [from + 1, 1]],
      [2, [from + 1, 0]],
    ];
    const line = lineOf(counts.flatMap(([count, row]) => repeated(count, row)));
    expect(line.slope).toBeCloseTo(Math.log((300 / 2) * 999), 7);
    expect(line.slopeError).toBeCloseTo(Math.sqrt(1 + 1 / 999 + 1 / 300 + 1 / 2), 7);
  });

  test('exists exactly when no score separates the outcomes', () => {
    fc.assert(
      fc.property(tiedRows, (rows) => {
        const overlaps = (first, second) =>
          rows.some(([a, y]) => y === first && rows.some(([b, other]) => other === second && a < b));
        expect(lineOf(rows) !== undefined).toBe(overlaps(0, 1) && overlaps(1, 0));
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

test('the Kaplan–Meier risk counts a lost row for as long as it was seen', () => {
  const table = tableFrom([
    [1, 1],
    [2, 0],
    [3, 1],
    [3, 0],
    [9, 1],
  ]);
  expect(kaplanMeierRisk(table, 5).value).toBeCloseTo(1 - (4 / 5) * (2 / 3), 12);
  expect(
    kaplanMeierRisk(
      tableFrom([
        [1, 1],
        [2, 0],
      ]),
      5,
    ),
  ).toBeNull();
});
