import { expect, test } from 'vitest';
import { overlappingThresholds, requireTime } from '#electron/engine/calibration/overlapping';
import { programmeOf } from '#electron/engine/calibration/overlapping/programme';
import { Simplex } from '#electron/engine/calibration/overlapping/simplex';
import { thresholdRank } from '#electron/engine/stats/rank';
import { normal, randomStream } from '#electron/engine/stats/random';
import { serialRuntime } from '#electron/engine/runtime';
import { attempt } from '#shared/problem';

function patternsOf(levelCounts) {
  return levelCounts.reduce(
    (patterns, count) => patterns.flatMap((pattern) => Array.from({ length: count }, (_, code) => [...pattern, code])),
    [[]],
  );
}

function thresholdsOf(rows, cells, alpha, runtime = serialRuntime()) {
  const scores = Float64Array.from(rows, ({ score }) => score);
  const cellOf = Int32Array.from(rows, ({ pattern }) => cells.indexOf(pattern));
  return [...overlappingThresholds(scores, cellOf, cells, alpha, runtime)];
}

const SHAPES = { smooth: (x) => x, tied: (x) => Math.round(x) / 10 + 0, 'mostly zero': (x) => Number(x > 2) };

function drawRows(count, cells, shape, random) {
  return Array.from({ length: count }, () => {
    const pattern = cells[Math.floor(random() ** 1.5 * cells.length)];
    return { pattern, score: shape(normal(random) * (1 + (pattern[0] % 3)) + (pattern[1] % 2)) };
  });
}

/** The least optimal threshold for two columns of two levels, by trying every small whole β: with whole scores, every corner is one. */
function byEveryCorner(rows, [a, b], percent) {
  let best = { loss: Infinity, threshold: NaN };
  for (let base = -9; base <= 9; base++) {
    for (let first = -9; first <= 9; first++) {
      for (let second = -9; second <= 9; second++) {
        const threshold = base + a * first + b * second;
        const loss = rows.reduce(
          (sum, { pattern, score }) => {
            const residual = score - base - pattern[0] * first - pattern[1] * second;
            return sum + Math.max((100 - percent) * residual, -percent * residual);
          },
          (percent - 100) * threshold,
        );
        if (loss < best.loss || (loss === best.loss && threshold < best.threshold)) best = { loss, threshold };
      }
    }
  }
  return best.threshold;
}

test('finds the least optimal threshold that trying every corner finds', () => {
  const cells = patternsOf([2, 2]);
  for (let seed = 0; seed < 30; seed++) {
    const random = randomStream(seed, 'corners');
    const percent = [20, 25, 50][seed % 3];
    const rows = Array.from({ length: 16 + seed }, (_, i) => ({
      pattern: cells[i % 4],
      score: Math.floor(random() * 5) - 2,
    }));
    expect(thresholdsOf(rows, cells, percent / 100)).toEqual(cells.map((cell) => byEveryCorner(rows, cell, percent)));
  }
});

test.each(Object.keys(SHAPES))('is the rank rule for one column, and for its copies, with %s scores', (shape) => {
  const random = randomStream(1, shape);
  const sizes = [0, 1, 8, 9, 10, 19, 49, 99, 149];
  for (const copies of [1, 3]) {
    const cells = sizes.map((_, code) => Array(copies).fill(code));
    const own = sizes.map((size) => Array.from({ length: size }, () => SHAPES[shape](2 * normal(random))));
    const rows = own.flatMap((scores, cell) => scores.map((score) => ({ pattern: cells[cell], score })));
    for (const alpha of [0.01, 0.1, 0.18, 0.5, 0.68]) {
      const expected = own.map((scores) => scores.toSorted((a, b) => a - b)[thresholdRank(scores.length, alpha) - 1]);
      expect(thresholdsOf(rows, cells, alpha)).toEqual(expected.map((threshold) => threshold ?? Infinity));
    }
  }
});

test('bounds a pattern with no rows if its levels have enough, and not one that the rows say nothing of', () => {
  const cells = [...patternsOf([2, 2]), [0, 2]];
  const rowsIn = (filled) =>
    filled.flatMap((cell) =>
      Array.from({ length: 50 }, () => ({ pattern: cells[cell], score: [1, 3, 10][cell] ?? 0 })),
    );
  expect(thresholdsOf(rowsIn([0, 1, 2]), cells, 0.1)).toEqual([1, 3, 10, 12, Infinity]);
  expect(thresholdsOf(rowsIn([0, 3]), cells, 0.1)).toEqual([1, Infinity, Infinity, 0, Infinity]);
  expect(thresholdsOf([], cells, 0.1)).toEqual(cells.map(() => Infinity));
});

test.each(Object.keys(SHAPES))(
  'does not depend on the order of rows or on the other patterns, with %s scores',
  (shape) => {
    const cells = patternsOf([3, 4, 5, 6]);
    const rows = drawRows(700, cells, SHAPES[shape], randomStream(2, shape));
    const all = thresholdsOf(rows, cells, 0.1);
    const filled = cells.filter((cell) => rows.some(({ pattern }) => pattern === cell)).reverse();
    expect(thresholdsOf(rows.toReversed(), filled, 0.1)).toEqual(filled.map((cell) => all[cells.indexOf(cell)]));
  },
);

test('gives the same thresholds when a repeated column brings every cell into each step', () => {
  const cells = patternsOf([4, 4, 4, 4]);
  const rows = drawRows(900, cells, SHAPES.smooth, randomStream(3));
  const plain = thresholdsOf(rows, cells, 0.1);
  for (const pattern of cells) pattern.push(...pattern);
  thresholdsOf(rows, cells, 0.1).forEach((threshold, cell) => expect(threshold).toBeCloseTo(plain[cell], 10));
});

test.each(Object.keys(SHAPES))('covers every level when each of some rows is the new one, with %s scores', (shape) => {
  // Exchangeability makes the guarantee this count, for any sample.
  const cells = patternsOf([2, 3, 2]);
  const rows = drawRows(120, cells, SHAPES[shape], randomStream(4, shape));
  const covered = rows.map(
    ({ pattern, score }, i) => score <= thresholdsOf(rows.toSpliced(i, 1), cells, 0.2)[cells.indexOf(pattern)],
  );
  for (const column of [0, 1, 2]) {
    for (const code of new Set(cells.map((cell) => cell[column]))) {
      const own = covered.filter((_, i) => rows[i].pattern[column] === code);
      expect(5 * own.filter(Boolean).length).toBeGreaterThanOrEqual(4 * own.length);
      if (shape === 'smooth') expect(own.filter(Boolean).length).toBeLessThanOrEqual(0.8 * own.length + 5);
    }
  }
});

function programmeFor(rows, cells, alpha) {
  const own = cells.map((cell) => rows.filter(({ pattern }) => pattern === cell).map(({ score }) => score));
  return programmeOf(
    cells,
    own.map((scores) => Float64Array.from(scores)),
    alpha,
  );
}

/**
 * For two columns the programme is a flow from one column's levels to the other's, in which a row carries up to `parts`
 * at the price of its score. With α = 1 / parts all quotas are whole. The threshold is the price of the last part that
 * the new row adds, and this sends one part at a time along the cheapest path.
 */
function byCheapestPaths(rows, [a, b], firstLevels, levels, parts) {
  const arcs = rows.map(({ pattern, score }) => ({ from: pattern[0], to: firstLevels + pattern[1], score, flow: 0 }));
  const send = (source, sink) => {
    const [price, via] = [Array(levels).fill(Infinity).with(source, 0), []];
    const reach = (from, to, cost, arc) => {
      if (price[from] + cost < price[to] - 1e-12) [price[to], via[to]] = [price[from] + cost, arc];
    };
    for (let round = 0; round < levels; round++) {
      for (const arc of arcs) {
        if (arc.flow < parts) reach(arc.from, arc.to, arc.score, arc);
        if (arc.flow > 0) reach(arc.to, arc.from, -arc.score, arc);
      }
    }
    for (let at = sink; at !== source && price[sink] < Infinity;) {
      via[at].flow += via[at].to === at ? 1 : -1;
      at = via[at].to === at ? via[at].from : via[at].to;
    }
    return price[sink];
  };
  for (const { from, to } of arcs) for (let part = 1; part < parts; part++) send(from, to);
  return Array.from({ length: parts - 1 }, () => send(a, firstLevels + b)).at(-1);
}

test.each(Object.keys(SHAPES))('agrees with cheapest paths for two columns of many levels, with %s scores', (shape) => {
  const cells = patternsOf([9, 14]);
  const rows = drawRows(250, cells, SHAPES[shape], randomStream(5, shape));
  const thresholds = thresholdsOf(rows, cells, 0.25);
  for (let cell = 0; cell < cells.length; cell += 17)
    expect(thresholds[cell]).toBeCloseTo(byCheapestPaths(rows, cells[cell], 9, 23, 4), 9);
});

test('a pattern starts afresh, whatever was solved before it', () => {
  const cells = patternsOf([6, 7, 8]);
  const wild = (x) => (x > 3 ? 1e9 : x ** 4);
  const programme = programmeFor(drawRows(900, cells, wild, randomStream(6)), cells, 0.1);
  const used = new Simplex(programme, serialRuntime());
  programme.patterns.forEach((levels, cell) => {
    const threshold = used.threshold(levels);
    if (cell % 40 === 0) expect(threshold).toBe(new Simplex(programme, serialRuntime()).threshold(levels));
  });
});

test('estimates the time from a few patterns, and refuses before the rest', async () => {
  const cells = patternsOf([20, 20]);
  const programme = programmeFor(drawRows(1500, cells, SHAPES.smooth, randomStream(7)), cells, 0.1);
  const simplex = new Simplex(programme, serialRuntime());
  const atStart = simplex.work;
  const refused = await attempt(() => requireTime(simplex, programme.patterns, 0));
  expect(refused).toMatchObject({ problem: { code: 'too-many-patterns', key: 'balanceOn' } });
  const afterTrial = simplex.work;
  for (const levels of programme.patterns) simplex.threshold(levels);
  expect((afterTrial - atStart) / 16 / ((simplex.work - afterTrial) / cells.length)).toBeCloseTo(1, 0);
});

test('refuses too many levels, and can be cancelled', async () => {
  const cells = patternsOf([2, 1000]);
  const rows = cells.map((pattern) => ({ pattern, score: 1 }));
  expect(await attempt(() => thresholdsOf(rows, cells, 0.1))).toMatchObject({ problem: { code: 'too-many-levels' } });
  const cancelled = serialRuntime({ cancelled: () => true });
  expect(await attempt(() => thresholdsOf(rows.slice(0, 9), cells, 0.1, cancelled))).toMatchObject({
    problem: { code: 'cancelled' },
  });
});
