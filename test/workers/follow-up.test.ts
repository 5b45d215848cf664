import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { readCalibrationFile } from '#electron/io/calibration/file';
import { withhold } from '#electron/report/withhold';
import { findingOf, keyFigures } from '#shared/wording/finding';
import { seriesInOrder } from '#shared/wording/monitoring';
import { personWords } from '#shared/wording/person';
import { refusal } from '../support/files';
import { BY_SITE, MONITOR, monthRecords, YEAR } from '../support/months';
import { everyTaskRecords, RECIPES } from '../support/recipes';
import { exportCsv, scratch, serialSession } from '../support/sessions';

async function saved(settings: any = BY_SITE, records: any[] = monthRecords(1, 1500)) {
  const [session, files] = [serialSession(), scratch()];
  await session.run({ data: files.writeCsv('base.csv', records), settings });
  const calibration = files.path('base.equicover');
  await session.saveCalibration({ path: calibration });
  const follow = (tables, monitor: any = MONITOR) =>
    session.apply({ calibration, monitor, data: tables.map((rows, i) => files.writeCsv(`part-${i + 1}.csv`, rows)) });
  return { session, files, calibration, follow };
}

const alarmsOf = ({ monitoring }) => Object.fromEntries(monitoring.map(({ label, alarm }) => [label, alarm]));

describe('several tables', () => {
  test('are stacked by name whatever their order and dialect, and keep their digits', async () => {
    const { session, files, calibration } = await saved();
    const data = [
      files.write('a.csv', 'id,site,pred,y\n007,A,50.10,50.5\n'),
      files.write('b.csv', 'PRED;extra;Site;id\n1.050,250;"x;y";b;008\n51,5;z;C;009\n'),
    ];
    const { summary } = await session.apply({ calibration, data });
    await exportCsv(session, 'applied', files.path('out'));
    expect(files.readCsv('out', 'new-rows.csv')).toMatchObject([
      { cp_row: '1', id: '007', pred: '50.10', y: '50.5', extra: '', cp_group: 'site=A' },
      { cp_row: '2', id: '008', pred: '1050.250', y: '', extra: 'x;y', cp_group: 'site=B', cp_prediction: '1050.25' },
      { cp_row: '3', id: '009', pred: '51.5', cp_group: 'site=C' },
    ]);
    expect(summary.data.parts[1].notices.at(-1).message).toContain('"y"');
    const report = await session.reportHtml({ of: 'applied', report: {} });
    for (const { sha256 } of summary.data.parts) expect(report).toContain(sha256);
  });

  test('are refused by file and line, and never twice', async () => {
    const { follow } = await saved({ ...BY_SITE, u: { kind: 'column', column: 'pred' } });
    const [first, second] = [monthRecords(1), monthRecords(2)];
    expect(await refusal(follow([first, second, first]))).toMatchObject({
      code: 'same-file-twice',
      file: 'part-3.csv',
    });
    expect(await refusal(follow([first, second.map(({ site: _, ...rest }) => rest)]))).toMatchObject({
      code: 'missing-column',
      file: 'part-2.csv',
    });
    second[4].pred = -1;
    expect(await refusal(follow([first, second]))).toMatchObject({ file: 'part-2.csv', line: 6 });
  });
});

test('words among the numbers of later rows can be taken as missing, but not as categories', async () => {
  const { follow } = await saved();
  const problem = await refusal(follow([monthRecords(1).map((row, i) => (i ? row : { ...row, pred: 'pending' }))]));
  expect(problem.fixes.map(({ label }) => label)).toEqual(['Treat them as missing']);
  expect(problem.remedy).not.toContain('categories');
});

describe('monitoring', () => {
  test('an alarm says when its group was never promised anything', async () => {
    const said = async (balance) => {
      const { follow } = await saved({ ...BY_SITE, balance });
      return findingOf((await follow([monthRecords(7, 600)])).summary).details[0];
    };
    expect(await said('none')).toMatch(/^For site=B.* had no guarantee of its own/);
    expect(await said('groups')).not.toContain('guarantee');
  });

  test('silence names every series too small to alarm, and does not rank them first', async () => {
    const { follow } = await saved();
    const { summary } = await follow([monthRecords(1, 900).filter(({ site }, i) => site === 'A' || i < 6)]);
    expect(findingOf(summary).details[0]).toContain('No change could have been seen for site=B and site=C');
    expect(
      seriesInOrder(summary as any)
        .map(({ label }) => label)
        .slice(0, 2),
    ).toEqual(['Everyone', 'site=A']);
  });

  test('finds a planted change in its group and month, and a later month restates no earlier one', async () => {
    const { session, files, follow } = await saved();
    const year = YEAR.map((month) => monthRecords(month, 240));
    const half = (await follow(year.slice(0, 6))).summary;
    expect(findingOf(half).headline).toBe('No alarm for coverage in 6 months, 2024-01 to 2024-06.');
    expect(findingOf(half).details[0]).toMatch(/not a pass.*as low as \d\d\.\d% throughout/);
    const { summary } = await follow(year.toReversed());
    expect(alarmsOf(summary)).toMatchObject({ 'site=A': null, 'site=B': '2024-07', 'site=C': null });
    expect(findingOf(summary).headline).toMatch(/^Alarm in 2024-07: .* for site=B/);
    expect(summary.monitoring[2].periods.slice(0, 6)).toEqual(half.monitoring[2].periods);
    expect(summary.drift[0].tests.map(({ name }) => name)).not.toContain('date');
    await exportCsv(session, 'applied', files.path('out'));
    const lines = files.readCsv('out', 'monitoring.csv').filter(({ series }) => series === 'site=B');
    expect(lines.map(({ alarm }) => alarm).join('')).toBe('000000111111');
  });

  test('a shortfall that only the one-off audit sees is not in the finding', async () => {
    const { follow } = await saved();
    const rows = monthRecords(1, 6000).map((row, i) => ({ ...row, y: row.pred + (i % 100 < 15 ? 9 : 0) }));
    const { summary } = await follow([rows]);
    expect(summary.overall.verdict).toBe('under-covered');
    expect(JSON.stringify(findingOf(summary))).not.toMatch(/falls short|fails/);
    expect(keyFigures(summary).some(({ alarming }) => alarming)).toBe(false);
  });

  test('rows with no date or no outcome are counted and said', async () => {
    const { session, follow } = await saved();
    const late = monthRecords(3).map((row, i) => ({
      ...row,
      y: i < 30 ? null : row.y,
      date: i > 114 ? null : row.date,
    }));
    const { summary } = await follow([monthRecords(1), monthRecords(2), late]);
    expect(summary.monitored).toMatchObject({
      undated: 5,
      awaited: 30,
      completeUpTo: '2024-02',
      firstAwaited: '2024-03',
    });
    expect(findingOf(summary).details.join(' ')).toMatch(
      /complete up to 2024-02\. 30 rows have none.*5 rows have no date/,
    );
    expect(await session.reportHtml({ of: 'applied', report: {} })).toMatch(/no outcome<\/th>\s*<td[^>]*>30</);
  });

  test('a risk score is followed on its events, and a cut-off that promises nothing raises no alarm', async () => {
    const withEvent = (rows) => rows.map((row) => ({ ...row, y: Number(row.y > 56) }));
    const risk = { ...BY_SITE, task: 'risk', model: { kind: 'supplied', score: 'pred' } };
    const [base, months] = [withEvent(monthRecords(1, 1500)), YEAR.map((month) => withEvent(monthRecords(month)))];
    const { summary } = await (
      await saved({ ...risk, method: { kind: 'split', promise: 'sensitivity' } }, base)
    ).follow(months);
    expect(summary.monitoring[0].periods.map(({ testRows }) => testRows)).toEqual(
      months.map((rows) => rows.filter(({ y }) => y).length),
    );
    const given = await (await saved({ ...risk, method: { kind: 'as-given', cutoff: 59 } }, base)).follow(months);
    expect(given.summary.monitored).toMatchObject({ alarms: 0, logLimit: null });
    expect(findingOf(given.summary).details[0]).toContain('promises nothing, so no alarm can be raised');
  });

  test('under minCell, no small count is shown or follows from a sum or from the evidence', async () => {
    const { follow } = await saved();
    const thin = (rows, month) => rows.filter(({ site }, i) => month !== 4 || site !== 'C' || i < 9);
    const result = await follow(YEAR.map((month) => thin(monthRecords(month), month)));
    const { monitoring } = withhold(result, 11).summary;
    const hidden = monitoring.map(({ periods }) => periods.map(({ testRows }) => Number.isNaN(testRows)));
    expect(hidden[0]).not.toContain(true);
    expect(hidden[3][3]).toBe(true);
    for (const own of hidden) expect(own.filter(Boolean).length).not.toBe(1);
    for (const month of YEAR) expect(hidden.filter((own) => own[month - 1]).length).not.toBe(1);
    monitoring.forEach(({ periods }, series) =>
      periods.forEach(({ logEvidence }, t) =>
        expect(logEvidence === null).toBe(hidden[series].slice(0, t + 1).includes(true)),
      ),
    );
    expect(alarmsOf({ monitoring })).toEqual(alarmsOf(result.summary as any));
  });

  test('under minCell, a small month does not follow from its quarter when that is a group', async () => {
    const byQuarter = { ...BY_SITE, groups: [{ column: 'date', period: 'quarter' }] };
    const { follow } = await saved(
      byQuarter,
      YEAR.flatMap((month) => monthRecords(month, 200)),
    );
    const sizes = { 2: 5, 8: 60 };
    const { monitoring } = withhold(await follow(YEAR.map((month) => monthRecords(month, sizes[month]))), 11).summary;
    const hidden = monitoring[0].periods.map(({ testRows }) => Number.isNaN(testRows));
    const byQuarters = [0, 3, 6, 9].map((first) => hidden.slice(first, first + 3).filter(Boolean).length);
    expect(byQuarters).toEqual([2, 0, 2, 0]);
  });
});

test('recalibrating on the latest periods restores coverage, and says which rows it has used up', async () => {
  const { session, files, follow } = await saved({ ...BY_SITE, balance: 'groups' });
  await follow(YEAR.map((month) => monthRecords(month, 600)));
  const calibration = files.path('new.equicover');
  const info = await session.recalibrate({ from: '2024-08', path: calibration });
  expect([info.calibrationRows, info.data.parts.length]).toEqual([3000, 5]);
  const later = await session.apply({ calibration, data: files.writeCsv('later.csv', monthRecords(7, 6000)) });
  for (const { coverage } of later.summary.groups)
    expect(Math.abs(coverage - 0.9)).toBeLessThan(4 * Math.sqrt(0.09 / 1000 + 0.09 / 2000));
  const again = await session.apply({
    calibration,
    data: ['part-7.csv', 'part-8.csv'].map((name) => files.path(name)),
  });
  expect(again.summary.warnings[0].message).toMatch(/rows of part-8\.csv,/);
});

const NAMES = [
  'likelihood',
  'knn',
  'cqr',
  'cv-plus',
  'direct',
  'supplied',
  'as-given',
  'sets',
  'sets-forest',
  'sets-grade',
  'mahalanobis',
];

test.each(NAMES)(
  '%s: one person gets what the same row gets in a file, and recalibrates or says why not',
  async (name) => {
    const { session, files, calibration, follow } = await saved(RECIPES[name], everyTaskRecords(240, 1));
    const records = everyTaskRecords(150, 2).map((row) => ({ ...row, date: '2024-01-05' }));
    const fields = await session.personFields({ calibration });
    await follow([[Object.fromEntries(fields.map((field) => [field.name, records[0][field.name]]))]], null);
    const answer = await session.answerPerson({ calibration, values: fields.map((field) => records[0][field.name]) });
    const { columns, rows } = await session.rows({ source: 'applied', query: { start: 0, count: 9 } });
    const inFile = columns.map(({ name }, i) => [name, rows[0][i]]).slice(1 + fields.length);
    expect(answer.results).toMatchObject(Object.fromEntries(inFile));
    expect(personWords(answer, (await session.openCalibration({ calibration })).analysis).lines[0][0]).toMatch(
      /Interval|Set|Flag/,
    );

    await follow([records]);
    const path = files.path('new.equicover');
    const recalibrating = session.recalibrate({ from: '2024-01', path });
    if (name === 'cv-plus' || name === 'as-given')
      return expect((await refusal(recalibrating)).code).toBe('cannot-recalibrate');
    await recalibrating;
    const [before, after] = await Promise.all([calibration, path].map(readCalibrationFile));
    expect(after.calibration.predictor).toEqual(before.calibration.predictor);
    // On the very rows that set the thresholds, at least the goal is met.
    const { summary } = await session.apply({ calibration: path, data: files.path('part-1.csv') });
    expect(summary.overall.coverage ?? 1).toBeGreaterThanOrEqual(1 - summary.analysis.alpha);
  },
);

test('the form has the levels and the usual range, and names a value far outside', async () => {
  const { session, calibration } = await saved();
  const [pred, site] = await session.personFields({ calibration });
  expect(site).toEqual({ name: 'site', type: 'category', required: false, levels: ['A', 'B', 'C'] });
  expect([pred.required, ...pred.usual.map((end) => Math.round(2 * end) / 2)]).toEqual([true, 50.5, 59.5]);
  expect((await session.answerPerson({ calibration, values: [550, null] })).far).toEqual(['pred']);
  expect((await session.answerPerson({ calibration, values: [55, 'A'] })).far).toEqual([]);
});

test('a person with no group gets no interval, and is told which field to fill in', async () => {
  const { session, calibration } = await saved({ ...BY_SITE, balance: 'groups' });
  const { analysis } = await session.openCalibration({ calibration });
  const { lines, cautions } = personWords(await session.answerPerson({ calibration, values: [55, null] }), analysis);
  expect(lines[0]).toEqual(['Interval', 'None can be given']);
  expect(cautions[0]).toMatch(/^Fill in site/);
});

test('a person just past a reversed cut-off sees the digits and the direction that decide it', async () => {
  const records = monthRecords(1, 600).map((row) => ({ ...row, y: Number(row.y < 54) }));
  const model = { kind: 'supplied', score: 'pred', reversed: true };
  const method = { kind: 'as-given', cutoff: 54.99999 };
  const { session, calibration } = await saved({ ...BY_SITE, task: 'risk', model, method }, records);
  const { analysis } = await session.openCalibration({ calibration });
  expect(personWords(await session.answerPerson({ calibration, values: [55, 'A'] }), analysis).lines).toEqual([
    ['Flag', 'Not flagged'],
    ['pred', '55'],
    ['Cut-off', '54.99999; lower values are flagged'],
    ['Event', '“y”'],
    ['Group', 'site=A'],
  ]);
});

describe('once site B has changed', () => {
  async function followed(monitor) {
    const { session, files, calibration, follow } = await saved({ ...BY_SITE, groups: ['site'], balance: 'groups' });
    const { summary } = await follow(
      [5, 6, 7, 8].map((month) => monthRecords(month, 600)),
      monitor,
    );
    const cautionAt = async (site) =>
      personWords(await session.answerPerson({ calibration, values: [55, site] }), summary.analysis, summary)
        .cautions[0];
    return { summary, files, cautionAt, report: await session.reportHtml({ of: 'applied', report: {} }) };
  }

  test('an unmonitored audit reaches one person and both statements of the guarantee', async () => {
    const { summary, cautionAt, report } = await followed(null);
    expect(findingOf(summary).details[0]).toMatch(/^The shortfall is mainly in site=B/);
    expect(await cautionAt('B')).toContain('falls short of the target for this person’s group, site=B, so don’t count');
    expect(await cautionAt('A')).toContain('falls short of the target overall');
    expect(report.match(/The new rows do not bear it out/g)).toHaveLength(2);
    expect(report).toContain('the size of the model’s errors');
    expect(summary.drift.at(-1).tests.at(-1)).toMatchObject({ name: 'Scores', of: 'score' });
  });

  test('an alarm reaches them and the warnings, with its counts and the way to repeat it', async () => {
    const { summary, files, cautionAt, report } = await followed(MONITOR);
    const [, , july, august] = summary.monitoring[2].periods;
    expect(findingOf(summary).details[0]).toContain(`(${july.covered + august.covered} of 400) from 2024-07 on`);
    expect(findingOf(summary).details[0]).toContain('series overlap');
    expect(await cautionAt('B')).toContain('alarm in 2024-07 for this person’s group, site=B');
    expect(await cautionAt('A')).toContain('though not for a group of this person’s');
    expect(report.match(/After the alarm, it can’t be counted on/g)).toHaveLength(2);
    expect(report).toMatch(/Warnings.*Serious.*Alarm in 2024-07/s);
    expect(report).toMatch(/Open base\.equicover.*--monitor &quot;date&quot; --period month/s);
    expect(report).toContain(createHash('sha256').update(files.read('base.equicover')).digest('hex'));
  });
});

test('a small group’s vague intervals are warned of, in the audit and for one person', async () => {
  const rare = monthRecords(2, 24).map((row, i) => ({ ...row, site: 'D', y: row.pred + (i % 2 ? 20 : -20) }));
  const records = [...monthRecords(1, 1500), ...rare];
  const { session, calibration, follow } = await saved({ ...BY_SITE, balance: 'groups' }, records);
  const { analysis, warnings } = (await follow([records.toReversed()], null)).summary;
  expect(warnings.find(({ code }) => code === 'vague-intervals').message).toMatch(/site=D.* has intervals that span/);
  const at = async (site) => personWords(await session.answerPerson({ calibration, values: [55, site] }), analysis);
  expect((await at('D')).lines[0]).toEqual(['Interval', '35 to 75']);
  expect((await at('D')).cautions).toEqual([expect.stringContaining('the most extreme of only 12 calibration rows')]);
  expect((await at('A')).cautions).toEqual([]);
});
