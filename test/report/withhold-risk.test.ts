import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isFew } from '#electron/report/cells-to-hide';
import { withhold } from '#electron/report/withhold';
import { simulate } from '../support/analyses';
import { given, patients, promising } from '../support/risks';
import { scratch, serialSession } from '../support/sessions';
import { expectNoSmallGroupIn, MIN_CELL, published, spanOf } from '../support/withholding';

/** A site: its calibration events and non-events, then its test events and non-events. */
const ORDINARY = [70, 70, 60, 80];
const few = fc.integer({ min: 1, max: MIN_CELL - 1 });
const upToFew = fc.integer({ min: 0, max: MIN_CELL - 1 });
const many = fc.constant(45);
const oddSite = fc.oneof(
  fc.tuple(upToFew, upToFew, upToFew, few),
  fc.tuple(many, many, few, many),
  fc.tuple(many, many, many, few),
  fc.tuple(few, many, many, many),
  fc.tuple(many, few, many, many),
  fc.tuple(upToFew, many, fc.constant(0), many),
);

/** Synthetic rows, with a supplied risk that is of some use. */
function records(sites: number[][], seed: number) {
  const rows = sites.flatMap((counts, site) =>
    counts.flatMap((count, kind) =>
      Array.from({ length: count }, (_, row) => ({
        site: `Site${site}x`,
        sex: row % 2 ? 'F' : 'M',
        role: kind < 2 ? 'calibration' : 'test',
        died: 1 - (kind % 2),
      })),
    ),
  );
  const luck = simulate(rows.length, seed, (uniform) => uniform());
  return rows.map((row, i) => ({ ...row, risk: 0.01 + 0.7 * luck[i] + 0.25 * row.died }));
}

const SETTINGS = [
  given(undefined),
  given(0.4),
  given(0.4, { promise: 'sensitivity' }),
  ...['sensitivity', 'specificity', 'both'].flatMap((promise) => [
    promising(promise, { balance: 'strictest', recalibrate: 'logistic' }),
    promising(promise, { balance: 'groups' }),
    promising(promise, { balance: 'groups', balanceOn: ['site'], smallGroups: 'pooled' }),
  ]),
  promising('both', { balance: 'none' }),
  promising('ppv', { alpha: 0.3 }),
  promising('npv', { alpha: 0.3, balance: 'groups', balanceOn: ['site'] }),
];

const settingsOf = (settings, groups) => ({
  ...settings,
  groups,
  ...(settings.method.kind === 'split' && { split: { kind: 'column', column: 'role' } }),
});

/**
 * The counts that a reader could solve for, but must not. The unknowns are the events and non-events of each cell, among
 * test rows and calibration rows.
 */
function solvableCounts({ whole, summary, plots, rows }): string[] {
  const { groups, method } = whole.analysis;
  const cells = whole.groups.filter(({ kind }) => kind === (groups.length > 1 ? 'cell' : 'level'));
  const atoms = cells.flatMap((cell) =>
    [0, 1].flatMap((died) => ['test', 'calibration'].map((role) => ({ ...cell.by, cell, died, role }))),
  );
  const within = (by) => (atom) => Object.entries(by).every(([column, level]) => atom[column] === level);
  const sum = (by, holds) => atoms.map((atom) => Number(within(by)(atom) && holds(atom)));
  const tested = (died) => (atom) => atom.role === 'test' && atom.died === died;
  const isTest = ({ role }) => role === 'test';
  const promised = { sensitivity: 1, both: 1, specificity: 0 }[method.promise ?? 'sensitivity'];
  const audits = [
    { auditOf: (figures) => figures, died: promised },
    { auditOf: (figures) => figures.ruleIn, died: 0 },
  ].filter(({ auditOf, died }) => died !== undefined && whole.overall.risk.tp !== null && auditOf(whole.overall));
  const countsOf = ({ auditOf, died }) => ({
    testRows: (atom) => tested(died)(atom) && auditOf(atom.cell).unbounded === 0,
    unbounded: (atom) => tested(died)(atom) && auditOf(atom.cell).unbounded > 0,
    calibrationRows: (atom) => atom.role === 'calibration' && atom.died === died,
  });

  const known: number[][] = [];
  const publish = (value, by, holds) => Number.isFinite(value) && known.push(sum(by, holds));
  const publishOutcomes = (value, by) => [0, 1].forEach((died) => publish(value, by, tested(died)));
  for (const { by = {}, ...figures } of [summary.overall, ...summary.groups]) {
    publishOutcomes(figures.risk?.rows, by);
    for (const audit of audits)
      for (const [key, holds] of Object.entries(countsOf(audit))) publish(audit.auditOf(figures)?.[key], by, holds);
  }
  for (const { by = {}, risk, testRows } of [summary.pooled.overall, ...summary.pooled.groups]) {
    publishOutcomes(risk?.rows, by);
    if (audits.length > 0 && whole.pooled.overall.unbounded === 0 && summary.analysis.balance !== 'none')
      publish(testRows, by, tested(promised));
  }
  for (const { by, events } of plots.risk?.groups ?? []) publishOutcomes(events, by);
  for (const { by, reference, difference } of summary.gaps)
    for (const side of [by, { [Object.keys(by)[0]]: reference }]) publishOutcomes(difference, side);
  for (const { events, levels } of summary.alternatives ?? []) {
    publishOutcomes(events, {});
    for (const { by, testRows } of levels) publishOutcomes(testRows, by);
  }
  summary.cutoffRules.forEach(({ cutoffs, strictest }, i) => {
    const levels = strictest ? [strictest.setBy, ...strictest.leftOut] : cutoffs;
    if (audits[i] && method.kind === 'split' && (strictest || whole.analysis.balance === 'groups'))
      for (const { by, calibrationRows } of levels) publish(calibrationRows, by, countsOf(audits[i]).calibrationRows);
  });
  publish(summary.rows.test, {}, isTest);
  const inFile = (atom) => isTest(atom) || (!whole.applied && method.kind === 'split');
  for (const { by, rows: count } of summary.flow.groups) publish(count, by, inFile);

  const isKnown = spanOf(known);
  const isEmpty = (by, holds) =>
    !atoms.some(
      (atom) =>
        within(by)(atom) &&
        holds(atom) &&
        rows.some(
          (row) =>
            within({ ...atom.cell.by, died: atom.died })(row) &&
            (method.kind !== 'split' || row.role === atom.role || whole.applied),
        ),
    );
  const isWithheld = (label) => summary.withheld.some((group) => group.label === label);
  return whole.groups.flatMap(({ by, label, ...figures }) => {
    const { rows: all, events } = figures.risk;
    const secrets = [
      ['rows', all, isTest, isWithheld(label)],
      ['events', events, tested(1), isWithheld(label)],
      ['non-events', all - events, tested(0), isWithheld(label)],
      ...audits.flatMap((audit) =>
        Object.entries(countsOf(audit)).map(([key, holds]) => [key, audit.auditOf(figures)[key], holds, false]),
      ),
    ];
    return secrets
      .filter(([, count, holds, isSecret]) => (isSecret || isFew(count, MIN_CELL)) && !isEmpty(by, holds))
      .filter(([, , holds]) => isKnown(sum(by, holds)))
      .map(([name]) => `${name} of ${label}`);
  });
}

function expectNoLoneRows(plot) {
  if (!plot) return;
  const [{ tp, fp, events, nonEvents }] = plot.groups;
  const steps = (counts, all) => [all, ...counts].map((count, i) => count - (counts[i] ?? 0));
  const inBins = plot.groups
    .flatMap(({ bins, recalibratedBins = [] }) => [...bins, ...recalibratedBins])
    .flatMap((bin) => [bin.events, bin.rows - bin.events]);
  const counts = [...steps(tp, events), ...steps(fp, nonEvents), ...inBins];
  expect(counts.filter((count) => isFew(count, MIN_CELL))).toEqual([]);
  for (const curve of plot.groups) expect([curve.tp.length, curve.fp.length]).toEqual([tp.length, plot.cutoffs.length]);
}

test('no small count, and nothing of a withheld group, can be read or subtracted from any output', async () => {
  let run = 0;
  const scenario = fc.record({
    odd: fc.array(oddSite, { minLength: 1, maxLength: 3 }),
    seed: fc.integer({ min: 1, max: 1_000_000 }),
    groups: fc.constantFrom(['site'], ['sex', 'site']),
    use: fc.constantFrom('run', 'run', 'run with new rows', 'apply'),
  });
  await fc.assert(
    fc.asyncProperty(scenario, async ({ odd, seed, groups, use }) => {
      const settings = settingsOf(SETTINGS[run++ % SETTINGS.length], groups);
      const out = await published(settings, records([ORDINARY, ORDINARY, ORDINARY, ...odd], seed), use);
      const { whole, summary, plots, lines, terminal } = out;
      expect(solvableCounts(out)).toEqual([]);
      expectNoLoneRows(plots.risk);

      const { withheld, analysis: _, applied: _applied, ...rest } = summary;
      const rows = ({ risk }) => [risk.rows, risk.events, risk.rows - risk.events];
      const small = whole.groups.filter((group) => rows(group).some((count) => isFew(count, MIN_CELL)));
      expect(withheld.map(({ label }) => label)).toEqual(expect.arrayContaining(small.map(({ label }) => label)));
      const everything = JSON.stringify([rest, plots]);
      for (const { label } of withheld) expect(everything).not.toContain(`"${label}"`);
      for (const line of lines)
        if (line.verdict === 'withheld') expect(Object.values(line).filter(Boolean)).toHaveLength(3);
      for (const line of out.taskLines()) expect(withheld.map(({ label }) => label)).not.toContain(line.group);

      const isListed = ({ by, metric }) =>
        summary.gaps.some((gap) => gap.metric === metric && JSON.stringify(gap.by) === JSON.stringify(by));
      const handedOn = whole.gaps
        .filter((gap) => !isListed(gap) && gap.adjustedPValue < 1)
        .map((gap) => gap.adjustedPValue);
      expect(summary.gaps.filter(({ adjustedPValue }) => handedOn.includes(adjustedPValue))).toEqual([]);
      expect(summary.overall.coverage).toBe(whole.overall.coverage);
      expect(JSON.stringify(summary.warnings)).not.toMatch(/text of the warning/);
      for (const { by } of withheld) expect(JSON.stringify(summary.warnings)).not.toContain(by.site ?? 'sex=');
      expectNoSmallGroupIn(terminal, summary);
      if (run % 4 === 0) expectNoSmallGroupIn(await out.page(), summary);
    }),
    { seed: 1, numRuns: 2 * SETTINGS.length, endOnFailure: true },
  );
}, 120_000);

async function shown(settings, rows) {
  const result = await serialSession().run({ data: scratch().writeCsv('data.csv', rows), settings });
  return { whole: result.summary, ...withhold(result, MIN_CELL) };
}

const labels = (lines) => [...new Set(lines.map(({ label }) => label))];
const atSites = (promise, more = {}) => settingsOf(promising(promise, more), ['site']);

test('beside two tiny sites, the cut-off and the large groups keep their figures, gaps and curves', async () => {
  const rows = patients(4000, 1).map((row, i) => (i < 100 ? { ...row, site: i < 90 ? 'D' : 'E' } : row));
  const { whole, summary, plots } = await shown({ ...given(0.2), groups: ['sex', 'site'] }, rows);
  const large = ['sex=F', 'sex=M', 'site=A', 'site=B', 'site=C'];
  const levels = ({ groups }) => groups.filter(({ label }) => large.includes(label)).map(({ risk }) => risk);
  expect(labels(summary.withheld.filter(({ kind }) => kind === 'level'))).toEqual(['site=D', 'site=E']);
  expect([summary.overall, summary.cutoffRules, levels(summary)]).toEqual([
    whole.overall,
    whole.cutoffRules,
    levels(whole),
  ]);
  expect(labels(summary.gaps)).toEqual(['sex=F', 'site=B', 'site=C']);
  expect(labels(plots.risk.groups)).toEqual(['Everyone', ...large]);
  expect(plots.risk.cutoffs.length).toBeGreaterThan(40);
  for (const { bins, events } of plots.risk.groups) expect(bins.reduce((sum, bin) => sum + bin.events, 0)).toBe(events);
});

test('a withheld level that set the cut-off is not named, and its count is hidden', async () => {
  const rows = records([ORDINARY, ORDINARY, ORDINARY, [40, 40, 3, 4]], 1).map((row) =>
    row.site === 'Site3x' ? { ...row, risk: row.risk / 4 } : row,
  );
  const { whole, summary } = await shown(atSites('sensitivity'), rows);
  const [{ value }] = whole.cutoffRules[0].cutoffs;
  expect(whole.strictest.setBy).toMatchObject({ label: 'site=Site3x', calibrationRows: 40 });
  expect([summary.strictest, summary.cutoffRules[0].strictest]).toEqual([undefined, undefined]);
  expect(summary.cutoffRules[0].cutoffs).toMatchObject([{ value, calibrationRows: NaN }]);
  const [exact, rounded] = [whole, summary].map(({ cutoffRules }) => cutoffRules[0].cutoffs[0].chanceOfFailing);
  expect([exact.toFixed(3), rounded]).toEqual([expect.stringMatching(/^0\.46\d$/), 0.47]);
  expect(summary.alternatives.find(({ balance }) => balance === 'groups').cutoffs).toEqual([NaN, NaN]);
});

test('a few calibration events can be had neither from the warning nor from a p-value', async () => {
  const { whole, summary } = await shown(atSites('sensitivity'), records([[6, 70, 60, 80]], 1));
  expect(JSON.stringify(whole.warnings)).toContain('Add 3 more');
  expect(JSON.stringify(summary.warnings)).not.toContain('3 more');
  expect([summary.overall.calibrationRows, summary.cutoffRules[0].cutoffs[0].calibrationRows]).toEqual([NaN, NaN]);

  const one = await shown(atSites('sensitivity'), records([ORDINARY, ORDINARY, [6, 70, 60, 80]], 1));
  expect(one.summary.strictest.leftOut).toMatchObject([{ label: 'site=Site2x', calibrationRows: NaN }]);
  expect(one.summary.groups[2]).toMatchObject({ testRows: 60, pValue: null, adjustedPValue: null });
});

test('no warning says that a withheld level has no event', async () => {
  const codes = ({ warnings }) => warnings.map(({ code }) => code);
  const tiny = await shown(atSites('sensitivity'), records([ORDINARY, ORDINARY, ORDINARY, [0, 4, 0, 4]], 1));
  const large = await shown(atSites('sensitivity'), records([ORDINARY, ORDINARY, [0, 40, 0, 40]], 1));
  expect([tiny.whole, tiny.summary, large.summary].map((each) => codes(each).includes('no-events-in-group'))).toEqual([
    true,
    false,
    true,
  ]);
});

test('when everyone has few events, no figure, curve or alternative is left', async () => {
  const { summary, plots } = await shown(atSites('specificity'), records([[70, 70, 4, 80]], 1));
  expect([summary.overall.risk, summary.pooled.overall.risk, summary.alternatives, plots.risk]).toEqual(
    Array(4).fill(undefined),
  );
});

test('two groups with one label are told apart', async () => {
  // The level "Site0x; sex=F" of site reads like the cell of Site0x and F.
  const rows = records([[70, 70, 90, 90], ORDINARY, ORDINARY, [2, 2, 2, 2]], 1).map((row) =>
    row.site === 'Site3x' ? { ...row, site: 'Site0x; sex=F' } : row,
  );
  const { summary } = await shown(settingsOf(promising('sensitivity'), ['site', 'sex']), rows);
  const kinds = (groups) => groups.filter(({ label }) => label === 'site=Site0x; sex=F').map(({ kind }) => kind);
  expect([kinds(summary.withheld), kinds(summary.groups)]).toEqual([['level'], ['cell']]);
});
