import { describe, expect, test } from 'vitest';
import { checkSettings } from '#shared/analysis/check';
import { conflictsOf } from '#shared/analysis/compatibility';
import { wordWarning } from '#shared/wording/warnings/warnings';
import { analyse, codesOf, noisyCurve, resultRecords, SUPPLIED } from '../../support/analyses';
import { approximately } from '../../support/expected-rows';
import { refusal } from '../../support/files';
import { given, patients, promising, RISK } from '../../support/risks';

const warningOf = ({ findings }, code) => findings.warnings.map(wordWarning).find((warning) => warning.code === code);
const changed = (records, change) => records.map((record, row) => ({ ...record, ...change(record, row) }));
const PATIENTS = patients(1600, 1, 1);

test('by default the promise is sensitivity, kept by one cut-off in every group; NPV is pooled, with a confidence', () => {
  const grouped = { ...RISK, groups: ['sex'] };
  expect(checkSettings(grouped)).toMatchObject({ method: { promise: 'sensitivity' }, balance: 'strictest' });
  expect(checkSettings(promising('npv', { groups: ['sex'] }))).toMatchObject({
    balance: 'none',
    calibrationConfidence: 0.9,
  });
  expect(conflictsOf(promising('npv', { groups: ['sex'], balance: 'strictest' }))).toHaveLength(1);
});

describe('the event', () => {
  const eventsOf = async (spell, settings = {}) =>
    (
      await analyse(
        changed(PATIENTS, ({ died }, row) => ({ died: spell(died, row) })),
        { ...given(0.2), ...settings },
      )
    ).findings.overall.risk.events;
  const EVENTS = PATIENTS.filter(({ died }) => died).length;

  test.each([
    ['yes and no', (died) => (died ? 'Yes' : 'no'), {}],
    ['true and false', (died) => (died ? 'TRUE' : 'FALSE'), {}],
    ['a named value', (died) => (died ? 1 : 2), { event: 1 }],
    ['a list', (died, row) => (died ? ['died', 'hospice'][row % 2] : 'home'), { event: ['Died', 'hospice'] }],
    ['at least a level', (died) => (died ? 6.5 : 6.4), { event: { min: 6.5 } }],
    ['at most a level', (died) => (died ? 60 : 61), { event: { max: 60 } }],
  ])('can be %s', async (_, spell, settings) => {
    expect(await eventsOf(spell, settings)).toBe(EVENTS);
  });

  test.each([
    ['no-event', (died) => died + 1, {}],
    ['no-event', (died, row) => (died ? 1 : 2 * (row % 2)), {}],
    ['unknown-event', (died) => (died ? 'dead' : 'alive'), { event: 'died' }],
    ['one-outcome', () => 0, {}],
    ['one-outcome', () => 'dead', { event: 'dead' }],
  ])('is refused as %s', async (code, spell, settings) => {
    expect((await refusal(eventsOf(spell, settings))).code).toBe(code);
  });
});

describe('a horizon', () => {
  const stays = [
    [1, 10],
    [1, 30],
    [1, 31],
    [0, 30],
    [0, 29],
    [0, null],
  ].flatMap(([died, days]) => [0.3, 0.6].map((risk) => ({ died, days, risk })));
  const within = (earlyExit) => analyse(stays, { ...given(0.5), horizon: { column: 'days', within: 30, earlyExit } });

  test('counts events up to its last day, and treats early exits as it is told', async () => {
    expect((await within('non-event')).findings.overall.risk).toMatchObject({ rows: 10, events: 4 });
    const run = await within('lost');
    expect(run.findings.overall.risk).toMatchObject({
      rows: 8,
      events: 4,
      kaplanMeierRisk: { value: expect.closeTo(1 - 0.8 * (2 / 3)) },
    });
    expect(warningOf(run, 'lost-to-follow-up').message).toContain('16.7%');
  });

  test('never guesses what an early exit means', async () => {
    const problem = await refusal(within(undefined));
    expect(problem.message).toMatch(/2 rows have no event.*40\.0%.*50\.0%/);
    expect(problem.fixes.map(({ settings }) => settings.horizon.earlyExit)).toEqual(['non-event', 'lost']);
  });
});

describe('a supplied column', () => {
  const tidy = changed(PATIENTS, ({ risk }) => ({ risk: Math.ceil(1024 * risk) / 1025 }));
  const survival = changed(tidy, ({ risk }) => ({ risk: 1 - risk }));
  const reversed = { ...RISK.model, reversed: true };

  test.each(['sensitivity', 'specificity', 'both', 'npv'])(
    'reversed flags the same rows for %s, with cut-offs on its own scale',
    async (promise) => {
      const settings = promising(promise, { groups: ['sex'], alpha: 0.2, recalibrate: 'logistic' });
      const [plain, other] = [await analyse(tidy, settings), await analyse(survival, { ...settings, model: reversed })];
      const expected = resultRecords(plain.test).map(({ cp_flagged, cp_cutoff, cp_score, cp_risk }) => ({
        ...{ cp_flagged, cp_cutoff: 1 - cp_cutoff, cp_score: 1 - cp_score, cp_risk: expect.closeTo(cp_risk, 8) },
      }));
      expect(resultRecords(other.test)).toMatchObject(expected);
      expect(other.findings.overall.risk).toMatchObject(approximately(plain.findings.overall.risk));
      expect(other.findings.cutoffRules[0].flaggedWhen).toBe(
        plain.findings.cutoffRules[0].flaggedWhen.replace('>', '<'),
      );
    },
  );

  test.each([
    ['runs-backwards', survival],
    ['not-a-probability', changed(tidy, ({ risk }) => ({ risk: 100 * risk }))],
  ])('that is refused as %s is mended by the first fix', async (code, records) => {
    const problem = await refusal(analyse(records, given(undefined)));
    expect(problem.code).toBe(code);
    const [mended, plain] = [
      await analyse(records, { ...given(undefined), ...problem.fixes[0].settings }),
      await analyse(tidy, given(undefined)),
    ];
    expect(mended.findings.overall.risk).toMatchObject(approximately(plain.findings.overall.risk));
  });

  test('that is a score has no figure of calibration, and with no cut-off none that needs one', async () => {
    const { overall, gaps } = (
      await analyse(PATIENTS, { ...given(undefined), model: { kind: 'supplied', score: 'x' }, groups: ['sex'] })
    ).findings;
    expect(overall.risk).toMatchObject({
      rows: 1600,
      brier: null,
      calibrationSlope: null,
      tp: null,
      sensitivity: null,
    });
    expect(overall.risk.auc.value).toBeGreaterThan(0.8);
    expect(gaps).toEqual([]);
  });
});

test('separated outcomes have no slope and no AUC interval, and nothing undefined reads as 0', async () => {
  const records = changed(PATIENTS, ({ risk, site }) => ({ died: site === 'C' ? 0 : Number(risk > 0.4) }));
  const run = await analyse(records, { ...given(0.3), groups: ['site'] });
  const [a, , c] = run.findings.groups.map(({ risk }) => risk);
  expect(a).toMatchObject({ auc: { value: 1, ci: null }, calibrationSlope: null });
  expect(c).toMatchObject({ events: 0, auc: null, sensitivity: null, calibrationIntercept: null });
  expect(run.findings.gaps.filter(({ by }) => by.site === 'C').map(({ metric }) => metric)).not.toContain(
    'sensitivity',
  );
  expect(warningOf(run, 'no-events-in-group').message).toContain('site=C');
});

test('a random split gives each part its share of each group’s events', async () => {
  const { groups } = (await analyse(PATIENTS, { ...RISK, groups: ['sex', 'site'] })).findings;
  for (const cell of groups.filter(({ kind }) => kind === 'cell'))
    expect(Math.abs(cell.calibrationRows - cell.risk.events)).toBeLessThanOrEqual(1);
});

describe('strictest', () => {
  const records = changed(PATIENTS, (_, row) => (row < 20 ? { site: 'tiny', died: 1, risk: 0.001 } : {}));

  test('names the level that set the cut-off, and leaves out one with few events, which has no guarantee', async () => {
    const run = await analyse(records, { ...RISK, groups: ['sex', 'site'] });
    const { strictest, groups } = run.findings;
    expect(strictest).toMatchObject({
      setBy: { label: 'sex=F' },
      leftOut: [{ label: 'site=tiny', calibrationRows: expect.any(Number) }],
    });
    expect(groups.filter(({ guaranteed }) => guaranteed).map(({ label }) => label)).toEqual([
      'sex=F',
      'sex=M',
      'site=A',
      'site=B',
      'site=C',
    ]);
    expect(warningOf(run, 'level-left-out').message).toContain('site=tiny');
    const rows = resultRecords(run.test);
    expect(new Set(rows.map(({ cp_cutoff }) => cp_cutoff)).size).toBe(1);
    expect(rows.map(({ cp_note }) => cp_note)).toEqual(
      rows.map(({ cp_row }) => (cp_row <= 20 ? 'no group guarantee' : null)),
    );
  });

  test('lets that level set everyone’s cut-off only when minLevelRows allows it', async () => {
    const run = await analyse(records, { ...RISK, groups: ['site'], minLevelRows: 9 });
    expect(run.findings.cutoffRules[0].cutoffs[0].value).toBe(0.001);
    expect(codesOf(run)).toContain('cutoff-decides-nothing');
  });

  test('gives intervals the widest of the groups’ own widths', async () => {
    const widths = async (balance) =>
      (await analyse(noisyCurve(1000, 1), { model: SUPPLIED, groups: ['sex'], balance })).findings.groups.map(
        ({ meanWidth }) => meanWidth,
      );
    const widest = expect.closeTo(Math.max(...(await widths('groups'))), 8);
    expect(await widths('strictest')).toEqual([widest, widest]);
  });
});

test('with too few events everyone is flagged, and the warning says how many more are needed', async () => {
  const records = changed(PATIENTS.slice(0, 200), (_, row) => ({ died: Number(row < 10), risk: row < 10 ? 0.9 : 0.1 }));
  const run = await analyse(records, RISK);
  expect(run.findings.overall).toMatchObject({ verdict: 'uncalibrated', risk: { flagRate: { value: 1 } } });
  expect(warningOf(run, 'too-few-calibration-rows').message).toContain('4 more');
});

test('the alternatives and the curves give the counts of runs with those settings', async () => {
  const settings = { ...RISK, groups: ['sex', 'site'], method: { kind: 'split', cutoff: 0.2 } };
  const { findings, plots, test: evaluation } = await analyse(PATIENTS, settings);
  for (const { balance, flagged, missed } of findings.alternatives.slice(1)) {
    const { tp, fp, fn } = (await analyse(PATIENTS, { ...settings, balance })).findings.overall.risk;
    expect([flagged, missed]).toEqual([tp + fp, fn]);
  }
  const rows = resultRecords(evaluation);
  const caught = (cutoff) => rows.filter(({ cp_score, cp_event }) => cp_event && cp_score >= cutoff).length;
  expect(findings.alternatives[0]).toMatchObject({ balance: 'as-given', overall: { covered: caught(0.2) } });
  expect(plots.risk.groups[0].tp).toEqual(plots.risk.cutoffs.map(caught));
});

test('the chance of failing is about four in ten with 40 events, and under 1 − γ with a confidence', async () => {
  const records = changed(PATIENTS.slice(0, 400), (_, row) => ({ died: Number(row < 80), risk: 0.9 - row / 1000 }));
  const chance = async (more) =>
    (await analyse(records, { ...RISK, ...more })).findings.cutoffRules[0].cutoffs[0].chanceOfFailing;
  expect(await chance({})).toBeCloseTo(0.4231, 4);
  expect(await chance({ calibrationConfidence: 0.9 })).toBeLessThan(0.1);
});

describe('untrue risks', () => {
  const thirds = changed(patients(4000, 2), ({ risk }) => ({ risk: risk / 3 }));
  const asClasses = {
    task: 'classification',
    target: 'died',
    model: { kind: 'supplied', probabilities: { 1: 'risk' } },
  };

  test.each([given(0.2), asClasses])('are pointed out in the $task task, and true ones are not', async (settings) => {
    expect(warningOf(await analyse(thirds, settings), 'miscalibrated').message).toContain('too low');
    expect(codesOf(await analyse(patients(4000, 2), { ...settings, groups: ['sex'] }))).not.toContain('miscalibrated');
  });

  test.each(['logistic', 'venn-abers'])('are mended by %s, group by group under groups', async (recalibrate) => {
    const { groups } = (
      await analyse(patients(6000, 3, 1.5), { ...RISK, groups: ['sex'], balance: 'groups', recalibrate })
    ).findings;
    const { observedOverExpected, recalibrated } = groups[0].risk;
    expect(observedOverExpected.ci[0]).toBeGreaterThan(1.5);
    // The calibration rows' error is as large as the test rows', so four standard errors are under three half-widths.
    const { value, ci } = recalibrated.observedOverExpected;
    expect(Math.abs(value - 1)).toBeLessThan(3 * (ci[1] - value));
  });
});

test.each(['linear', 'auto'])('a %s model is fitted, and ranks nearly as the true risks do', async (kind) => {
  const { overall, race } = (await analyse(patients(1200, 4), { ...RISK, model: { kind }, features: ['x', 'sex'] }))
    .findings;
  expect(overall.risk.auc.ci[1]).toBeGreaterThan(0.8);
  expect(race?.criterion.includes('log loss')).toBe(kind === 'auto' ? true : undefined);
});

test('a group whose events are missed is found, and a copy of the score is not taken for one', async () => {
  const { hiddenGroups } = (
    await analyse(
      patients(6000, 5, 1.5).map(({ x: _x, ...rest }) => ({ ...rest, odds: rest.risk / (1 - rest.risk) })),
      RISK,
    )
  ).findings;
  expect(hiddenGroups[0].rule).toContain('sex = F');
  expect(hiddenGroups.map(({ rule }) => rule).join()).not.toContain('odds');
});
