import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { conflictsOf } from '#shared/analysis/compatibility';
import { withDefaults } from '#shared/analysis/complete';
import { problemFor } from '#shared/problem';
import { screenWordsOf } from '../../renderer/parts/screen-words';
import { tuned } from '../../renderer/settings/options';
import { settled } from '../../renderer/settings/precedence';
import { methodOf, withRole, withTask } from '../../renderer/settings/roles';
import { effectOf, firstStop, stopsOf, takingCutoff } from '../../renderer/tasks/risk/cutoff-stops';
import { analyse } from '../support/analyses';
import { given, patients, promising, RISK } from '../support/risks';

const died = {
  name: 'died',
  type: 'category',
  distinct: 2,
  levels: [
    ['no', 9],
    ['yes', 2],
  ],
} as any;
const risk = { name: 'risk', type: 'number', distinct: 500, min: 0, max: 1 } as any;
const COLUMNS = [died, risk];
const after = (settings, change) => JSON.parse(JSON.stringify(settled(settings, change).settings));
const AUDIT = { ...RISK, event: 'yes', method: { kind: 'as-given' } };

describe('choosing', () => {
  test.each([
    [
      'the outcome',
      { task: 'regression', target: 'y', model: RISK.model },
      (s) => withRole(s, COLUMNS, died, 'target'),
    ],
    ['the score', { task: 'classification', target: 'died' }, (s) => withRole(s, COLUMNS, risk, 'prediction')],
    [
      'the task',
      { task: 'classification', target: 'died', model: { kind: 'supplied', probabilities: { yes: 'risk' } } },
      (s) => withTask(s, 'risk', died),
    ],
  ])('%s leads to an audit of the score as given', (_, settings, change) => {
    expect(after(settings, change(settings))).toEqual(AUDIT);
  });

  test('a cut-off that is set has a confidence, which an audit and another task drop', () => {
    const split = after(AUDIT, { method: { kind: 'split' } });
    expect(split.calibrationConfidence).toBe(0.9);
    expect(after(split, { method: { kind: 'as-given', promise: 'npv' } })).toEqual(AUDIT);
    expect(after(split, withTask(split, 'classification', died)).calibrationConfidence).toBeUndefined();
    const without = { ...split, calibrationConfidence: undefined };
    expect(after(without, { balance: 'none' }).calibrationConfidence).toBeUndefined();
  });

  test('no series of methods, models and promises ends in a conflict', () => {
    const changes = [
      ...['split', 'as-given'].map(
        (kind) => (s) => (s.model.kind === 'supplied' ? { method: methodOf(s, kind as any) } : {}),
      ),
      ...[RISK.model, { kind: 'linear' }].map((model) => () => ({ model })),
      ...[0.2, undefined].map((cutoff) => (s) => tuned(s, 'method', 'cutoff', cutoff)),
      ...['npv', 'both'].map(
        (promise) => (s) => (s.method.kind === 'split' ? tuned(s, 'method', 'promise', promise) : {}),
      ),
      (s) => (s.method.kind === 'split' ? { recalibrate: 'logistic' } : {}),
    ];
    fc.assert(
      fc.property(fc.array(fc.constantFrom(...changes), { maxLength: 8 }), (series) => {
        const start = { ...AUDIT, groups: ['sex'], balance: 'strictest' };
        expect(conflictsOf(series.reduce((settings, change) => after(settings, change(settings)), start))).toEqual([]);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test('an answer about early exits, and a cut-off, belong to their columns', () => {
    const horizon = { column: 'days', within: 60, earlyExit: 'lost' };
    const settings = { ...AUDIT, horizon, method: { kind: 'as-given', cutoff: 0.2, pickedOnTheseRows: true } };
    expect(after(settings, { horizon: { ...horizon, column: 'stay' } }).horizon).toEqual({
      column: 'stay',
      within: 60,
    });
    expect(after(settings, { horizon: { ...horizon, column: undefined } }).horizon).toBeUndefined();
    expect(after(settings, { model: { kind: 'supplied', score: 'points' } }).method).toEqual({ kind: 'as-given' });
    expect(after(settings, tuned(settings as any, 'method', 'cutoff', 0.3)).method).toEqual({
      kind: 'as-given',
      cutoff: 0.3,
    });
  });

  test('refusals name no key of the analysis file on screen', () => {
    const [model, place] = [RISK.model as any, { column: 'c', line: 2 }];
    const problems = [
      problemFor('no-event', { values: ['a', 'b'], isNumber: true }, place),
      problemFor('early-exits', { horizon: { column: 'c', within: 6 }, early: 1, rows: 9, events: 2 }),
      problemFor('not-a-probability/risk', { value: 4, model, fitsPercent: true }, place),
      problemFor('runs-backwards', { auc: 0.2, model }, place),
      problemFor('unknown-reference', { reference: 'a', values: ['b'] }, place),
    ];
    for (const problem of problems) expect(screenWordsOf(problem).remedy).toMatch(/^[^"]+$/);
  });
});

describe('the slider', () => {
  async function resultOf(settings) {
    const { findings, plots } = await analyse(rows, settings);
    return { summary: { ...findings, analysis: withDefaults(settings) } as any, plot: plots.risk! };
  }
  const rows = patients(1500, 3, 0.8).map((row) => ({ ...row, alive: Number((100 - 100 * row.risk).toFixed(1)) }));
  const survival = { kind: 'supplied', prediction: 'alive', reversed: true, percentages: true };

  test.each([
    ['a risk', given(0.2137)],
    ['a reversed percentage', { ...given(77.7), model: survival }],
    ['a score', { ...given(0.5), model: { kind: 'supplied', score: 'x' } }],
  ])('shows for %s what a run at that cut-off finds', async (_, settings) => {
    const { summary, plot } = await resultOf({ ...settings, groups: ['sex'] });
    const stops = stopsOf(summary, plot);
    const first = firstStop(stops, plot.groups[0], 0.1);
    expect(stops[first].cutoff).toBe(settings.method.cutoff);
    const alerts = stops.map(({ flagged: [[tp, fp]] }) => tp + fp);
    expect(alerts).toEqual(alerts.toSorted((a, b) => b - a));

    for (const { cutoff, flagged } of [stops[first], stops[first - 7], stops[first + 20]]) {
      const taken = { ...settings, groups: ['sex'], ...takingCutoff(summary, cutoff).settings };
      expect(withDefaults(taken as any).method).toMatchObject({ kind: 'as-given', pickedOnTheseRows: true });
      const run = (await analyse(rows, taken)).findings;
      plot.groups.forEach((group, i) => {
        const own = (i === 0 ? run.overall : run.groups.find(({ label }) => label === group.label)!).risk!;
        expect(effectOf(group, flagged[i])).toMatchObject({
          missed: own.fn,
          specificity: own.specificity!.value,
          ppv: own.ppv!.value,
          flagRate: own.flagRate!.value,
        });
      });
    }
  });

  test('leaves no conflict when taken from a calibrated cut-off, or for a fitted model', async () => {
    const set = promising('sensitivity', { calibrationConfidence: 0.9, recalibrate: 'logistic', groups: ['sex'] });
    for (const settings of [set, { ...set, model: { kind: 'linear' }, features: ['x'] }]) {
      const { summary } = await resultOf(settings);
      expect(conflictsOf({ ...settings, ...takingCutoff(summary, 0.3).settings } as any)).toEqual([]);
    }
  });
});
