import { describe, expect, test } from 'vitest';
import { fallsShortAnywhere } from '#electron/cli/deliver';
import { viewOf } from '#shared/tasks/views';
import { findingOf, keyFigures } from '#shared/wording/finding';
import { guaranteeOf } from '#shared/wording/guarantee';
import { monitoringDetails } from '#shared/wording/monitoring';
import { analyse, resultRecords } from '../support/analyses';
import { given, patients, promising, RISK } from '../support/risks';
import { scratch, serialSession } from '../support/sessions';

const files = scratch();
const session = serialSession();
let written = 0;
const csv = (rows) => files.writeCsv(`rows${written++}.csv`, rows);
const run = async (rows, settings) => (await session.run({ data: csv(rows), settings })).summary;
const said = (summary) => [findingOf(summary).headline, ...findingOf(summary).details].join(' ');
const parts = (summary) => JSON.stringify(viewOf(summary).parts(summary));
const warning = ({ warnings }, wanted) => warnings.find(({ code }) => code === wanted);
const changed = (rows, change) => rows.map((row, i) => ({ ...row, ...change(row, i) }));
const ROWS = patients(3000, 1);
const SAFE = { ...RISK, calibrationConfidence: 0.9 };

async function applied(rows, settings, later, more = {}) {
  await run(rows, settings);
  const calibration = files.path(`saved${written}.equicover`);
  await session.saveCalibration({ path: calibration });
  return (await session.apply({ calibration, data: csv(later), ...more })).summary;
}

describe('an NPV by group', () => {
  const settings = promising('npv', { groups: ['site'], balance: 'groups' });

  test('gives no all-clear to a large group in which none can be trusted, even if small groups are pooled', async () => {
    const rows = changed(ROWS, (_, i) => (i < 200 ? { site: 'frail', died: i % 2 } : {}));
    const { test: tested, findings } = await analyse(rows, { ...settings, alpha: 0.2, smallGroups: 'pooled' });
    const flags = resultRecords(tested).flatMap(({ cp_row, cp_flagged }) => (cp_row <= 200 ? cp_flagged : []));
    expect(new Set(flags)).toEqual(new Set([1]));
    expect(findings.pooled.groups.at(-1).risk.flagRate.value).toBeLessThan(1);
    expect(warning(findings, 'no-cutoff-passed')).toBeDefined();
  });

  test('takes as many rows as it says, and no fewer', async () => {
    const withRows = (count) => {
      const rare = (i) => ({ site: 'rare', died: 0, risk: 0.001 + i / 1e4, role: 'calibration' });
      const rows = changed(ROWS, (_, i) => (i < count ? rare(i) : { role: i % 2 ? 'test' : 'calibration' }));
      return run(rows, { ...settings, split: { kind: 'column', column: 'role' } });
    };
    const cutoff = ({ cutoffRules }) => cutoffRules[0].cutoffs.find(({ label }) => label === 'site=rare').value;
    const [short, enough] = [await withRows(51), await withRows(52)];
    expect([cutoff(short), short.needs.leastCalibrationRows]).toEqual([null, 52]);
    expect(warning(short, 'small-group').message).toContain('52 calibration rows');
    expect([cutoff(enough) > 0, warning(enough, 'small-group')]).toEqual([true, undefined]);
  });
});

test('risks that a pooled recalibration leaves untrue for a group are not called mended', async () => {
  const rows = patients(6000, 3, 1.5);
  const settings = { ...RISK, groups: ['sex'], recalibrate: 'logistic' };
  expect(warning(await run(rows, settings), 'miscalibrated')).toMatchObject({
    serious: true,
    message: expect.stringMatching(/recalibrated risks are too low for "sex=F"/),
  });
  expect(warning(await run(rows, { ...settings, balance: 'groups' }), 'miscalibrated').serious).toBeFalsy();
});

describe('a promise in words', () => {
  test('gives its confidence to each group and each cut-off alone', async () => {
    const summary = await run(ROWS, promising('both', { groups: ['sex'], calibrationConfidence: 0.9 }));
    expect(said(summary)).toMatch(/90% confidence, .* taken separately, .* in each group, taken alone/);
    expect(guaranteeOf(summary.analysis).statement).toContain('taken separately');
  });

  test('is made to no group that holds a combination with the pooled cut-off', async () => {
    const rows = changed(ROWS, (_, i) => (i < 30 ? { site: 'rare' } : {}));
    const summary = await run(rows, { ...SAFE, groups: ['sex', 'site'], balance: 'groups', smallGroups: 'pooled' });
    expect(summary.groups[0]).toMatchObject({ label: 'sex=F', guaranteed: false });
    expect(said(summary)).toContain('in each combination of groups that has enough calibration rows');
    expect(parts(summary)).toContain('takes the pooled one');
  });

  test('is made to no group that only the new rows have', async () => {
    const later = changed(patients(600, 2), (_, i) => (i < 50 ? { site: 'new' } : {}));
    expect(said(await applied(ROWS, { ...SAFE, groups: ['site'] }, later))).toContain('that has enough calibration');
  });

  test('is not made after a split in order', async () => {
    const rows = changed(ROWS, (_, day) => ({ day }));
    for (const settings of [RISK, given(0.2)]) {
      const summary = await run(rows, { ...settings, groups: ['sex'], split: { kind: 'ordered', column: 'day' } });
      const remedies = JSON.stringify(viewOf(summary).remedies(summary));
      expect(said(summary) + parts(summary) + remedies).not.toMatch(/safe|chance of failing/i);
    }
  });
});

test('a row is told when its group has too few non-events for the second promise', async () => {
  const rows = changed(ROWS, (_, i) => (i < 100 ? { site: 'frail', died: Number(i >= 10) } : {}));
  const records = resultRecords((await analyse(rows, promising('both', { groups: ['site'] }))).test);
  expect(records.map(({ cp_note }) => cp_note)).toEqual(
    records.map(({ cp_row }) => (cp_row <= 100 ? 'no group guarantee for ruling in' : null)),
  );
});

describe('a saved cut-off', () => {
  test('warns of new rows whose follow-up is not over', async () => {
    const seenFor = (rows, days) => changed(rows, ({ died }, i) => ({ days: died ? 5 : days(i) }));
    const settings = { ...SAFE, horizon: { column: 'days', within: 30, earlyExit: 'lost' } };
    const later = seenFor(patients(600, 2), (i) => (i % 2 ? 40 : 10));
    const summary = await applied(
      seenFor(ROWS, () => 40),
      settings,
      later,
    );
    const share = later.filter(({ days }) => days === 10).length / later.length;
    expect(warning(summary, 'lost-to-follow-up').message).toContain(`${(100 * share).toFixed(1)}%`);
    expect(parts(summary)).toContain('Kaplan–Meier');
    expect(said(summary)).toContain('among people not lost to follow-up');
    expect(keyFigures(summary).map(({ label }) => label)).toContain('Alerts per 100 followed up');
  });

  test('was not picked on the rows that it is applied to', async () => {
    expect(said(await applied(ROWS, given(0.2, { pickedOnTheseRows: true }), patients(600, 2)))).not.toContain(
      'picked',
    );
  });

  test('fails when its second promise does, which no alarm watches', async () => {
    const later = changed(patients(900, 2), (_, i) => ({ risk: 0.99, seen: `2024-0${1 + (i % 3)}-15` }));
    const summary = await applied(ROWS, promising('both'), later, { monitor: { column: 'seen', period: 'month' } });
    expect([summary.monitored.alarms, fallsShortAnywhere(summary)]).toEqual([0, true]);
    expect(monitoringDetails(summary)[0]).toMatch(/does not watch the second promise.*falls short/);
  });
});
