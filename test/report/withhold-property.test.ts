import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectNoSmallGroupIn, MIN_CELL, published, spanOf } from '../support/withholding';

const CLASSES = ['no', 'yes', 'rare'];

const TASKS = {
  regression: { target: 'y', model: { kind: 'supplied', prediction: 'pred' }, decisionThreshold: 1.2 },
  classification: { target: 'grade', model: { kind: 'supplied', probabilities: { no: 'p0', yes: 'p1', rare: 'p2' } } },
  outliers: { target: 'odd', outlierValue: 1, model: { kind: 'supplied', score: 'y' } },
};

/** A site: its calibration rows, test rows, and rows with no outcome. */
const ORDINARY = [60, 60, 0];
const few = fc.integer({ min: 1, max: MIN_CELL - 1 });
const oddSite = fc.oneof(
  fc.tuple(fc.integer({ min: 0, max: 8 }), few, fc.constant(0)),
  fc.tuple(fc.constant(40), few, fc.constant(0)),
  fc.tuple(fc.constant(3), fc.constant(40), fc.constant(0)),
  fc.tuple(fc.constant(0), fc.constant(0), few),
  fc.tuple(fc.constant(60), fc.constant(60), few),
);

/** Synthetic rows. No model is fitted, so no train rows blur the totals: the hardest case. */
function records(sites: number[][], seed: number) {
  let state = seed + 1;
  const draw = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  return sites.flatMap(([calibration, tests, lacking], index) =>
    Array.from({ length: calibration + tests + lacking }, (_, row) => {
      const role = row < calibration ? 'calibration' : 'test';
      const [y, luck, rarity] = [draw() * 2 - draw(), draw(), draw()];
      const odd = Number(role === 'test' && tests > MIN_CELL && rarity < 0.1 * index);
      const outcomes = { y, grade: CLASSES[rarity < 0.02 * (seed % 9) ? 2 : Number(luck < 0.5)], odd };
      return {
        ...{
          site: `Site${index}x`,
          sex: row % 2 ? 'F' : 'M',
          role,
          pred: draw(),
          p0: luck * 0.8,
          p1: 0.8 - luck * 0.8,
          p2: 0.2,
        },
        ...(row < calibration + tests ? outcomes : { y: null, grade: null, odd: null }),
      };
    }),
  );
}

const scenario = fc.record({
  odd: fc.array(oddSite, { minLength: 1, maxLength: 3 }),
  seed: fc.integer({ min: 1000, max: 1_000_000 }),
  groups: fc.constantFrom(['site'], ['sex', 'site']),
  balance: fc.integer({ min: 0, max: 34 }),
  smallGroups: fc.constantFrom('unbounded', 'unbounded', 'pooled'),
  use: fc.constantFrom('run', 'run with new rows', 'apply'),
});

function settingsOf(task: string, { groups, balance, smallGroups }) {
  const balances = [
    { balance: 'none' },
    { balance: 'groups', balanceOn: ['site'], smallGroups },
    { balance: 'groups', smallGroups },
    { balance: 'strictest' },
    groups.length > 1 ? { balance: 'overlapping' } : { balance: 'groups' },
    ...(task === 'classification' ? [{ balance: 'classes' }, { balance: 'groups-and-classes', smallGroups }] : []),
  ];
  return {
    task,
    ...TASKS[task],
    groups,
    split: { kind: 'column', column: 'role' },
    ...balances[balance % balances.length],
  };
}

/**
 * The small counts that a reader could solve for. The unknowns are the rows of each kind in each cell; each count in
 * summary.json is a sum of some of them.
 */
function solvableCounts({ whole, summary, rows }: Awaited<ReturnType<typeof published>>): string[] {
  const { task, target, groups, balance } = whole.analysis;
  const kindOf = (row) => (row[target] === null ? 'lacking' : row.role === 'test' ? 'test' : 'calibration');
  const cells = whole.groups.filter(({ kind }) => kind === (groups.length > 1 ? 'cell' : 'level'));
  const outcomes = { regression: [undefined], classification: CLASSES, outliers: [0, 1] }[task];
  const within = (by) => (atom) => Object.entries(by).every(([column, level]) => atom[column] === level);
  const calibrating = (by) => rows.filter((row) => kindOf(row) === 'calibration' && within(by)(row)).length;
  const isUnbounded = (cell, outcome): boolean => {
    if (task === 'outliers' && outcome === 1) return false;
    if (!balance.includes('classes')) return cell.unbounded > 0;
    const wholeClass = whole.groups.find(({ label }) => label === `${target}=${outcome}`);
    return wholeClass?.unbounded > 0 && (balance === 'classes' || calibrating({ ...cell.by, [target]: outcome }) < 9);
  };
  const atoms = cells.flatMap((cell) => [
    ...outcomes.map((outcome) => ({
      ...cell.by,
      kind: 'test',
      [target]: outcome,
      unbounded: isUnbounded(cell, outcome),
    })),
    ...['calibration', 'lacking'].map((kind) => ({ ...cell.by, kind })),
  ]);
  const isTest = (atom) => atom.kind === 'test';
  const isOutlier = (atom) => task === 'outliers' && atom[target] === 1;
  const counts = {
    testRows: (atom) => isTest(atom) && !isOutlier(atom) && !atom.unbounded,
    unbounded: (atom) => atom.unbounded === true,
    knownOutliers: isOutlier,
    rows: (atom) => isTest(atom) && !isOutlier(atom),
  };
  const sum = (by, holds) => atoms.map((atom) => Number(within(by)(atom) && holds(atom)));
  const byOf = (label: string) => (label === 'Everyone' ? {} : Object.fromEntries([label.split('=')]));
  const inFile = (atom) => !(whole.applied && atom.kind === 'calibration');

  const known: number[][] = [];
  const publish = (value, by, holds) => typeof value === 'number' && known.push(sum(by, holds));
  for (const [audit, measured] of [
    [summary, counts.testRows],
    [summary.pooled, counts.rows],
  ]) {
    for (const { by = {}, ...figures } of [audit.overall, ...audit.groups]) {
      // A rate, and a mean of counts, give away their denominator.
      for (const key of ['testRows', 'coverage', 'covered', 'meanObserved', 'meanSetSize', 'falseAlarmRate'])
        publish(figures[key], by, measured);
      if (audit === summary) publish(figures.unbounded, by, counts.unbounded);
      publish(figures.knownOutliers ?? figures.recall, by, isOutlier);
      if (!(target in by)) publish(figures.calibrationRows, by, ({ kind }) => kind === 'calibration');
      figures.observedShares?.forEach((share, c) => publish(share, { [target]: whole.classes[c], ...by }, measured));
    }
  }
  publish(summary.rows.test, {}, isTest);
  publish(summary.rows.excluded, {}, ({ kind }) => kind === 'lacking');
  for (const count of [summary.rows.read, summary.data.rows]) publish(count, {}, inFile);
  for (const { label, rows: count, excluded } of summary.flow.groups) {
    publish(count, byOf(label), inFile);
    publish(excluded[0], byOf(label), ({ kind }) => kind === 'lacking');
  }
  if (whole.applied) {
    for (const count of [summary.rows.new, summary.newRows.rows]) publish(count, {}, inFile);
    for (const { label, rows: count } of summary.newRows.groups) publish(count, byOf(label), inFile);
  }

  const isKnown = spanOf(known);

  const isEmpty = ({ kind, testRows, unbounded }) => kind === 'level' && testRows + unbounded === 0;
  const secrets = whole.groups.flatMap(({ by, label, testRows, unbounded, knownOutliers }) => {
    const lacking = target in by ? 0 : rows.filter((row) => kindOf(row) === 'lacking' && within(by)(row)).length;
    return Object.entries({ testRows, unbounded, knownOutliers, rows: testRows + unbounded, lacking })
      .filter(([, count]) => count > 0 && count < MIN_CELL)
      .map(([name]) => ({
        name: `${name} of ${label}`,
        vector: sum(by, counts[name] ?? (({ kind }) => kind === 'lacking')),
      }));
  });
  const covers = summary.withheld.filter(({ kind }) => kind === 'level' && !whole.groups.some(isEmpty));
  secrets.push(...covers.map(({ by, label }) => ({ name: `figures of ${label}`, vector: sum(by, counts.testRows) })));
  return secrets.filter(({ vector }) => vector.includes(1) && isKnown(vector)).map(({ name }) => name);
}

test.each(Object.keys(TASKS))(
  '%s: no small count can be read or subtracted from any output',
  async (task) => {
    let run = 0;
    await fc.assert(
      fc.asyncProperty(scenario, async (drawn) => {
        const rows = records([ORDINARY, ORDINARY, ORDINARY, ...drawn.odd], drawn.seed);
        const out = await published(settingsOf(task, drawn), rows, drawn.use);
        const { whole, summary, lines, terminal } = out;
        expect(solvableCounts(out)).toEqual([]);

        const small = whole.groups.filter(({ testRows, unbounded }) => testRows + unbounded < MIN_CELL);
        expect(summary.withheld.map(({ label }) => label)).toEqual(
          expect.arrayContaining(small.map(({ label }) => label)),
        );
        for (const line of lines) {
          for (const column of ['calibrationRows', 'testRows', 'unbounded', 'knownOutliers'])
            if (line.kind !== 'overall') expect(line[column] ?? '').not.toMatch(/^([1-9]|10)$/);
          if (line.verdict === 'withheld') expect(Object.values(line).filter(Boolean)).toHaveLength(3);
        }
        const { setBy, leftOut = [] } = summary.strictest ?? {};
        for (const { label, calibrationRows } of setBy ? [setBy, ...leftOut] : []) {
          const line = [{ ...summary.overall, label: 'Everyone' }, ...summary.groups].find(
            (each) => each.label === label,
          );
          expect(calibrationRows).toBe(line.calibrationRows);
        }
        expect(summary.overall.coverage).toBe(whole.overall.coverage);
        expect(summary.warnings.map(({ code }) => code)).toEqual(whole.warnings.map(({ code }) => code));
        expect(JSON.stringify(summary.warnings)).not.toMatch(/Site\d|text of the warning/);
        expectNoSmallGroupIn(terminal, summary);
        if (run++ % 10 === 0) expectNoSmallGroupIn(await out.page(), summary);
      }),
      { seed: 1, numRuns: 30, endOnFailure: true },
    );
  },
  120_000,
);

test('a site of six unbounded test rows is neither counted nor named, and the finding still says that there are some', async () => {
  const rows = records([ORDINARY, ORDINARY, ORDINARY, [4, 6, 0]], 1000);
  const settings = settingsOf('regression', { groups: ['sex', 'site'], balance: 1, smallGroups: 'unbounded' });
  const { summary, lines, terminal } = await published(settings, rows, 'run');
  expect(terminal).toContain('other test rows are in groups too small to calibrate');
  expect(terminal).not.toContain('Site3x');
  expect(lines.slice(0, 3).map(({ unbounded, pooledCoverage }) => unbounded + pooledCoverage)).toEqual(['', '', '']);
  expect([summary.overall.testRows, summary.rows.test, summary.rows.read]).toEqual([180, null, null]);
});

test('when even everyone is a few rows, the finding says that it is withheld', async () => {
  const settings = settingsOf('regression', { groups: ['sex'], balance: 0, smallGroups: 'unbounded' });
  const out = await published(settings, records([[60, 7, 0]], 1000), 'apply');
  expect(out.terminal).toMatch(/^Coverage is withheld/);
  expect(Object.values(out.summary.overall).filter((value) => typeof value === 'number')).toEqual([0, 60]);
  expectNoSmallGroupIn(await out.page(), out.summary);
});
