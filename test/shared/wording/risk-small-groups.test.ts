import { describe, expect, test } from 'vitest';
import { withhold } from '#electron/report/withhold';
import { PAGE_WIDTH } from '#shared/charts/chart';
import { LIGHT } from '#shared/charts/theme';
import { forestOf, viewOf } from '#shared/tasks/views';
import { auditRows } from '#shared/wording/audit-rows';
import { findingOf, findingShape, keyFigures } from '#shared/wording/finding';
import { needsText } from '#shared/wording/needs';
import { SHAPES } from '#shared/wording/verdicts';
import { BY_ROLE } from '../../support/analyses';
import { svgOf, textsOf } from '../../support/charts';
import { RISK } from '../../support/risks';
import { scratch, serialSession } from '../../support/sessions';

const files = scratch();
const session = serialSession();
const LONG = 'Other Race Including Multi-Racial';

/** Synthetic rows of one age, split evenly by sex. Missed events, and `spared` of 100 non-events, have a risk of 1%. */
function rowsOf(age, { calibration, events, missed, spared }) {
  const many = (count, role, died, risk) =>
    Array.from({ length: count }, (_, i) => ({ age, sex: i % 2 ? 'F' : 'M', race: LONG, role, died, risk: risk(i) }));
  return [
    ...many(calibration, 'calibration', 1, (i) => 0.2 + i / 1000),
    ...many(100, 'calibration', 0, () => 0.01),
    ...many(events, 'test', 1, (i) => (i < missed ? 0.01 : 0.5 + i / 1000)),
    ...many(100, 'test', 0, (i) => (i < spared ? 0.01 : 0.3 + i / 1000)),
  ];
}

/** The young have too few calibration events for a guarantee, and all but one of the old are flagged. */
function run(young, settings = {}) {
  const rows = [
    ...rowsOf('young', { calibration: 20, events: 20, spared: 90, ...young }),
    ...rowsOf('middle', { calibration: 40, events: 120, missed: 0, spared: 50 }),
    ...rowsOf('old', { calibration: 80, events: 150, missed: 1, spared: 0 }),
  ];
  return session.run({
    data: files.writeCsv(`${JSON.stringify(young).replace(/\W/g, '')}.csv`, rows),
    settings: {
      ...RISK,
      method: { kind: 'split', cutoff: 0.35 },
      calibrationConfidence: 0.9,
      split: BY_ROLE,
      groups: ['sex', 'age'],
      ...settings,
    } as any,
  });
}

const said = (summary) => [findingOf(summary).headline, ...findingOf(summary).details].join(' ');
const lines = (summary, title) =>
  viewOf(summary)
    .parts(summary)
    .find((part) => part.title === title).list.lines;
const page = async (report = {}) =>
  (await session.reportHtml({ of: 'run', report }))
    .replace(/<(style|pre)>.*?<\/\1>|<[^>]*>/gs, ' ')
    .replace(/\s+/g, ' ');

describe('the cut-offs side by side', () => {
  test('say whom the combinations with no cut-off flag', async () => {
    const result = await run({ missed: 5 });
    expect(lines(result.summary, 'The cut-offs side by side').at(-1).slice(0, 2)).toEqual([
      'Each combination its own',
      'everyone in 4 of 6 combinations; otherwise risk ≥ 20.2% to 20.3%',
    ]);
    expect(lines(withhold(result, 11).summary, 'The cut-offs side by side').at(-1)[1]).toBe('withheld');
  });

  test('have the same worst group as page one, however small', async () => {
    const { summary } = await run({ missed: 5 });
    expect(keyFigures(summary)[1]).toMatchObject({ label: 'Worst single group', note: 'age=young: 5 of 20' });
    expect(lines(summary, 'The cut-offs side by side')[2].slice(-2)).toEqual(['age=young', '5 of 20 (25.0%)']);
    expect(textsOf(svgOf(viewOf(summary).auditCharts(summary, LIGHT)[0]))).toContain('5 of 20 (25.0%)');
  });
});

describe('a group with no guarantee', () => {
  test('is named with its misses though they prove nothing, and merging is not offered as its cure', async () => {
    const { summary } = await run({ missed: 5 }, { groups: ['age'] });
    expect(said(summary)).toContain(
      'but 5 of 20 (25.0%) for age=young, which has too few rows to tell. The guarantee does not reach age=young.',
    );
    expect(summary.warnings.find(({ code }) => code === 'level-left-out')).toMatchObject({
      message: expect.stringContaining(
        'Merging would hide that "age=young" missed the target when tested, and not protect it.',
      ),
      fixes: [{ label: 'Merge middle and young of age (may hide a shortfall)' }],
    });
    expect(needsText(summary.needs, summary.analysis)).toMatch(/at least 22 .* A group needs 30 for a say/);
  });

  test('may be merged with no caution if it met the target', async () => {
    const { summary } = await run({ missed: 2 }, { groups: ['age'] });
    expect(said(summary)).toContain('The guarantee does not reach age=young.');
    expect(JSON.stringify(summary.warnings)).not.toContain('hide');
  });

  test('is told from the combinations within it, and has the mark of its verdict', async () => {
    const { summary } = await run({ events: 6, missed: 4 }, { groups: ['age'] });
    expect(findingShape(summary, findingOf(summary).tone)).toBe(SHAPES.cross);
    const unsure = {
      ...summary,
      groups: summary.groups.map((group) => ({ ...group, verdict: 'below-target' as const })),
    };
    expect(findingShape(unsure, 'fail')).toBe(SHAPES.triangle);
    expect(said((await run({ missed: 14 })).summary)).toContain('allowed, as in 2 combinations within it.');
  });
});

test('the finding says in whom nearly everyone is flagged, and how many alerts are false', async () => {
  // Of 160 non-events and 284 events that are flagged.
  expect(said((await run({ missed: 5 })).summary)).toContain(
    'Of the alerts, 36.0% are false. For age=old, nearly everyone gets an alert (249 of 250).',
  );
});

test('a gap that rests on one row comes after those that differ, and shows its one row', async () => {
  const listed = lines((await run({ missed: 5 })).summary, 'Gaps between groups');
  const place = listed.findIndex(([group, metric]) => group.startsWith('age') && metric === 'NPV');
  expect([listed[place][2], listed[place].at(-1)]).toEqual(['1', 'Inconclusive']);
  expect(place).toBeGreaterThan(listed.findLastIndex((line) => line.at(-1) === 'Differs'));
});

test('the limits count events as events, and name the control that hides small groups', async () => {
  await run({ events: 6, missed: 1 });
  expect(await page()).toMatch(/under 5 events, so .{0,60} “Hide groups smaller than”/);
});

test('a printed chart keeps its counts and verdicts beside long names, and has a key', async () => {
  const { summary } = await run({ missed: 14 }, { groups: ['sex', 'race', 'age'] });
  const rows = auditRows(summary);
  const texts = textsOf(svgOf(forestOf(summary, LIGHT, { rows, of: rows }), PAGE_WIDTH));
  expect(texts).toEqual(expect.arrayContaining(['Verdict', '14 of 20']));
  expect(textsOf(svgOf(forestOf(summary, LIGHT, { rows, of: rows }), 400))).toContain('Falls short');
});

describe('with small groups withheld', () => {
  const hidden = async () => withhold(await run({ calibration: 40, missed: 2 }), 11);

  test('the promise is not hedged for groups that all have it, and no note speaks for the withheld', async () => {
    const { summary } = await hidden();
    expect(summary.withheld.length).toBeGreaterThan(0);
    expect(said(summary)).toContain('in each group, taken alone');
    const of = auditRows(summary);
    expect(forestOf(summary, LIGHT, { rows: of.slice(0, 3), of }).note).toMatch(
      /Withheld groups aside, 2 of .* left out and not withheld is/,
    );
  });

  test('a thinned ROC curve says so, and passes through its mark', async () => {
    const result = await hidden();
    const [chart] = viewOf(result.summary).resultCharts(result, LIGHT);
    const [, curve, mark] = chart.option.series as any[];
    expect(curve.data).toContainEqual(mark.data[0].value.map((share) => expect.closeTo(share, 10)));
    expect(chart.note).toContain('only a few cut-offs');
  });
});
