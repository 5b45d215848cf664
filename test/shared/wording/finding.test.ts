import fc from 'fast-check';
import { expect, test } from 'vitest';
import { remediesOf } from '#shared/tasks/remedies';
import { groupColumn, moreRowsText } from '#shared/wording/audit-columns';
import { findingOf, keyFigures } from '#shared/wording/finding';
import { weakestOfRuns } from '#shared/wording/key-figures';
import { possibleVerdicts } from '#shared/wording/verdicts';
import { figures, group, summaryWith } from '../../support/results';

const sound = figures(900, 1000, 'on-target', { meanWidth: 1.5, noModelWidth: 3 });
const women = group({ sex: 'F' }, figures(450, 500, 'on-target'));
const men = group({ sex: 'M' }, figures(450, 500, 'on-target'));

test('a group that falls short is named in the headline with its coverage', () => {
  const failing = group({ dx: '1' }, figures(116, 200, 'under-covered'));
  expect(findingOf(summaryWith({ balance: 'none' }, sound, [women, failing]))).toMatchObject({
    tone: 'fail',
    headline: 'Coverage is 90.0% overall, but falls short of the 90% target for dx=1 (58.0%).',
  });
});

test('a balanced result says what pooling would have done, and what balancing cost', () => {
  const [before, after] = [
    figures(116, 200, 'under-covered', { meanWidth: 1.3 }),
    figures(182, 200, 'on-target', { meanWidth: 5.1 }),
  ];
  const pooled = { overall: { ...sound, meanWidth: 1.3 }, groups: [group({ dx: '1' }, before)] };
  const { tone, details } = findingOf(summaryWith({}, sound, [group({ dx: '1' }, after)], { pooled }));
  expect(tone).toBe('pass');
  expect(details[0]).toMatch(/dx=1.*58\.0%.*91\.0%.*5\.10 instead of 1\.30/);
  expect(details[1]).toContain('from 1.30 to 1.50 (+15%)');
});

test('it is a pass only when everyone and every group is on target', () => {
  const verdict = fc.constantFrom(...possibleVerdicts({ task: 'regression', method: { kind: 'split' } }));
  fc.assert(
    fc.property(verdict, fc.array(verdict, { maxLength: 2 }), (overall, verdicts) => {
      const groups = verdicts.map((each, index) => group({ site: `${index}` }, figures(45, 50, each)));
      const { tone } = findingOf(summaryWith({}, { ...sound, verdict: overall }, groups));
      expect(tone === 'pass').toBe([overall, ...verdicts].every((each) => each === 'on-target'));
    }),
    { seed: 1, numRuns: 250 },
  );
});

test('withheld groups are not counted as on target', () => {
  const withheld = [group({ sex: 'X' }, sound)];
  const { tone, headline } = findingOf(summaryWith({}, sound, [women, men], { withheld }));
  expect([tone, headline]).toEqual(['caution', expect.stringContaining('sex=X is withheld')]);
});

test('a shortfall that chance could explain, in a group with no promise, is said to be both', () => {
  const cell = { ...group({ sex: 'F', age: '65+' }, figures(27, 38, 'below-target')), guaranteed: false };
  const { tone, details } = findingOf(summaryWith({ balance: 'overlapping' }, sound, [women, cell]));
  expect([tone, details[0]]).toEqual([
    'fail',
    expect.stringMatching(/guarantees each group alone, and no combination.*chance could explain/),
  ]);
});

test('a shortfall in a column that was only audited names that column', () => {
  const old = { ...group({ age: '65+' }, figures(160, 200, 'under-covered')), guaranteed: false };
  const { details } = findingOf(summaryWith({ groups: ['sex', 'age'], balanceOn: ['sex'] }, sound, [women, old]));
  expect(details[0]).toBe('The thresholds were not balanced by age, so that group has no guarantee.');
});

test('rows left unbounded reach the headline', () => {
  const { tone, headline } = findingOf(summaryWith({}, { ...sound, unbounded: 19, verdict: 'inconclusive' }, [women]));
  expect([tone, headline]).toEqual([
    'caution',
    expect.stringContaining('19 more test rows are in groups too small to calibrate'),
  ]);
});

test('a class that falls short reaches the headline though every group is on target', () => {
  const died = group({ y: 'died' }, figures(79, 100, 'under-covered'), 'class');
  const { tone, headline } = findingOf(summaryWith({ task: 'classification' }, sound, [women, men, died]));
  expect([tone, headline]).toEqual(['caution', expect.stringContaining('y=died (79.0%)')]);
});

test('the headline counts the other classes that fall short', () => {
  const classes = [79, 70].map((covered) =>
    group({ y: `${covered}` }, figures(covered, 100, 'under-covered'), 'class'),
  );
  const { headline } = findingOf(summaryWith({ task: 'classification' }, sound, classes));
  expect(headline).toContain('y=70 (70.0%) and 1 other class.');
});

test('the weakest group does not hide a combination that fares worse', () => {
  const old = group({ age: '65+' }, figures(160, 200, 'under-covered'));
  const oldMen = group({ sex: 'M', age: '65+' }, figures(60, 100, 'under-covered'), 'cell');
  expect(keyFigures(summaryWith({}, sound, [old, oldMen]))[1]).toMatchObject({
    label: 'Lowest single group',
    value: '80.0%',
    note: 'age=65+ (60.0% in one combination)',
  });
});

test('a group is called the weakest only if none fares worse', () => {
  const failing = group({ dx: '1' }, figures(160, 200, 'under-covered'));
  const tiny = group({ dx: '2' }, figures(2, 3, 'inconclusive'));
  const tinyCell = group({ sex: 'M', dx: '1' }, figures(2, 3, 'inconclusive'));
  const labels = (settings = {}) =>
    [[men], [tinyCell], [tiny]].map(
      (others) => keyFigures(summaryWith(settings, sound, [failing, ...others]))[1].label,
    );
  expect(labels()).toEqual(['Weakest group', 'Lowest single group', 'A failing group']);
  expect(labels({ task: 'outliers' })).toEqual(['Most false alarms', 'Highest single group', 'A failing group']);
  const heading = (...runs) => weakestOfRuns(runs.map((other) => summaryWith({}, sound, [failing, other]))).heading;
  expect([heading(men, men), heading(tinyCell), heading(men, tiny)]).toEqual([
    'Weakest group',
    'Lowest single group',
    'A weak group',
  ]);
});

test('long names that differ only in the middle can be told apart', () => {
  const site = (place: string) => `${'University Hospital '.repeat(5)}${place}${' Outpatient Clinic'.repeat(5)}`;
  const north = group({ site: site('North') }, figures(116, 200, 'under-covered'));
  const summary = summaryWith({}, sound, [north, group({ site: site('South') }, sound)]);
  expect(findingOf(summary).headline).toContain('North');
  expect(keyFigures(summary)[1].note).toContain('North');
  expect(groupColumn(summary, 160).text(north)).toContain('North');
});

test('a model that does no better than none is no pass', () => {
  const { tone, headline } = findingOf(summaryWith({}, { ...sound, meanWidth: 2.99 }));
  expect([tone, headline]).toEqual(['caution', expect.stringContaining('but the model adds little or nothing')]);
});

test('a low recall leads the headline and fails, however few the false alarms', () => {
  const overall = figures(960, 1000, 'on-target', { knownOutliers: 200, caught: 36, recall: 0.18 });
  const { tone, headline } = findingOf(summaryWith({ task: 'outliers', alpha: 0.05 }, overall));
  expect(tone).toBe('fail');
  expect(headline).toMatch(
    /^The detector misses most outliers: it caught only 36 of 200 .*18\.0%.*false-alarm rate \(4\.0%\)/,
  );
});

test('new rows with no outcomes claim no coverage, and drift is a warning', () => {
  const summary = summaryWith({}, figures(0, 0, 'no-test-rows'), [], {
    newRows: { rows: 400, unanswered: 0, unbounded: 0, noted: 0, groups: [] },
  });
  summary.rows.new = 400;
  expect(findingOf(summary)).toMatchObject({
    tone: 'neutral',
    headline: expect.stringContaining('coverage could not be checked'),
  });
  summary.drift = [
    { rows: 'new', tests: [{ name: 'age', of: 'column', effect: 0.4, pValue: 0, adjustedPValue: 0, drifted: true }] },
  ];
  expect(findingOf(summary)).toMatchObject({ tone: 'caution', headline: expect.stringContaining('may not hold') });
});

test('a group that balancing lowered is said to have fared better pooled', () => {
  const [before, after] = [figures(78, 87, 'inconclusive'), figures(66, 87, 'below-target', { calibrationRows: 88 })];
  const pooled = { overall: sound, groups: [group({ dx: '1' }, before)] };
  const { details } = findingOf(summaryWith({}, sound, [group({ dx: '1' }, after)], { pooled }));
  expect(details[0]).toContain(
    'Pooled, its coverage would be 89.7%: balancing relies on the group’s own calibration rows (88)',
  );
});

test.each([
  ['cqr', true],
  ['as-given', false],
])('under %s, a file’s intervals are said to have been changed: %s', (kind, isChanged) => {
  const settings: any = { model: { kind: 'supplied', lower: 'lo', upper: 'hi' }, method: { kind } };
  const { details } = findingOf(summaryWith(settings, sound, [women, men]));
  expect(details[0].includes('not those of the file’s own intervals')).toBe(isChanged);
});

test('the rows that a group still needs are not projected from a handful', () => {
  const needed = (rows) => moreRowsText(figures(rows - 2, rows, 'inconclusive', { moreTestRows: 300 }));
  expect([needed(4), needed(40)]).toEqual(['too few rows to tell', 'needs about 300 more rows']);
});

test('the offer to balance names the columns that are not balanced yet', () => {
  const short = group({ site: 'B' }, figures(300, 500, 'under-covered'));
  const settings: any = { groups: ['sex', 'site'], balance: 'groups', balanceOn: ['sex'] };
  const [fix] = remediesOf(summaryWith(settings, sound, [women, { ...short, guaranteed: false }]));
  expect(fix.label).toBe('Balance by site too');
});

test('an overall shortfall is put down to one group only when the rest are within the tolerance', () => {
  const cause = (covered: number, settings = {}) => {
    const overall = figures(300 + covered, 1500, 'under-covered');
    const groups = [
      group({ site: 'A' }, figures(covered, 1000, covered < 850 ? 'under-covered' : 'on-target')),
      group({ site: 'B' }, figures(300, 500, 'under-covered', { missedAbove: 190, missedBelow: 10 })),
    ];
    return findingOf(summaryWith(settings, overall, groups, { pooled: { overall, groups } })).details[0];
  };
  expect(cause(903)).toBe(
    'The shortfall is mainly in site=B; for the rest, coverage is 90.3%. That group’s test rows seem unlike its calibration rows. Most of its missed outcomes lie above their intervals.',
  );
  expect(cause(903, { balance: 'none' })).toContain('Balancing gives each group its own');
  expect(cause(800)).toMatch(/^Failing overall, balanced or pooled, suggests/);
});

test('an inconclusive group with no guarantee is named if its whole interval misses the target', () => {
  const low = group({ site: 'B' }, figures(180, 213, 'inconclusive', { ci: [0.789, 0.891] }));
  expect(findingOf(summaryWith({}, sound, [women, { ...low, guaranteed: false }])).details[0]).toBe(
    'Coverage may miss the target for site=B (84.5%), which has no guarantee.',
  );
});
