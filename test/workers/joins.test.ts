import { rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { keysOf } from '#electron/engine/data/join-keys';
import { matchRows } from '#electron/engine/data/match-rows';
import { randomStream } from '#electron/engine/stats/random';
import { readAnalysisFile, writeAnalysisFile } from '#electron/io/analysis-file';
import { foldLabel } from '#shared/names';
import { attempt } from '#shared/problem';
import { exportCsv, scratch, serialSession } from '../support/sessions';

const problemOf = async (work) => ((await attempt(work)) as any).problem;
const range = (count, from = 0) => Array.from({ length: count }, (_, i) => from + i);
const SETTINGS = {
  task: 'regression',
  target: 'y',
  model: { kind: 'supplied', prediction: 'pred' },
  groups: ['sex'],
} as const as any;

const outcomes = (ids) => ids.map((id) => ({ id, sex: id % 2 ? 'F' : 'M', y: (id * 37) % 101 }));
const predictions = (ids) => ids.map((id) => ({ id, pred: ((id * 37) % 101) + ((id * 7) % 13) - 6 })).reverse();

function study(predicted = range(200)) {
  const files = scratch();
  const data = files.writeCsv('outcomes.csv', outcomes(range(200)));
  const join = [{ data: files.writeCsv('vendor.csv', predictions(predicted)), on: 'id' }];
  return { files, session: serialSession(), job: { data, join, settings: SETTINGS } as any };
}

async function joined(left, right, on: any = 'id', reading = undefined) {
  const files = scratch();
  const join = [{ data: files.write('b.csv', right), on, import: reading }];
  const { table } = await serialSession().inspect({ data: files.write('a.csv', left), join });
  return {
    ...table.joins[0],
    names: table.columns.map(({ name }) => name),
    rows: table.preview,
    columns: table.columns,
  };
}

describe('keys', () => {
  it('match exactly when their labels do, whatever type each column has', () => {
    const pool = [
      '7',
      '007',
      '7.0',
      '7,0',
      '-7',
      '0',
      'ab',
      'AB',
      'a b',
      'A  B',
      'é',
      'E\u0301',
      '1.5',
      '1.50',
      '',
      '１２',
      '12',
    ];
    const random = randomStream(1, 'keys');
    const encoded = (labels) => labels.map((label) => Buffer.from(label));
    const asText = (labels) => ({
      type: 'text',
      bytes: Buffer.concat(encoded(labels)),
      offsets: Uint32Array.from(range(labels.length + 1), (end) => Buffer.concat(encoded(labels.slice(0, end))).length),
    });
    const asLevels = (labels) => ({
      type: 'category',
      levels: labels,
      codes: labels.map((label, i) => (label ? i : -1)),
    });
    const asNumbers = (labels) => ({ type: 'number', values: labels.map((label) => (label ? Number(label) : NaN)) });
    for (let trial = 0; trial < 90; trial++) {
      const left = pool.filter(() => random() < 0.7);
      const kind = [asText, asLevels, asNumbers][trial % 3];
      const drawn = pool.filter((label) => random() < 0.5 && (kind !== asNumbers || String(Number(label)) === label));
      const right = [...new Map(drawn.map((label) => [foldLabel(label), label])).values()];
      const match: any = matchRows(
        keysOf([asText(left) as any], left.length),
        keysOf([kind(right) as any], right.length),
      );
      const expected = left.map((label) => (label ? right.map(foldLabel).indexOf(foldLabel(label)) : -1));
      expect([...match.partners]).toEqual(expected);
    }
  });

  it('keep the order of the table, and match no blank', async () => {
    const { rows, made } = await joined('id,x\n3,a\n,b\n1,c\n3,d\n9,e\n', 'id,p\n1,10\n,20\n,21\nx7,0\n3,30\n');
    expect(rows.map((row) => row[2])).toEqual(['30', null, '10', '30', null]);
    expect(made.unmatched).toEqual({ rows: 2, blankKeys: 1, byLeadingZeros: false });
  });

  it('keep 007 from 7, and say so', async () => {
    const [left, right] = ['id,x\n7,a\n12,b\n', 'id,p\n007,1\n12,2\n'];
    expect((await joined(left, right)).made.unmatched).toMatchObject({ rows: 1, byLeadingZeros: true });
    expect((await joined(right, left)).made.unmatched).toMatchObject({ rows: 1, byLeadingZeros: true });
    expect((await joined(left, right, 'id', { types: { id: 'number' } })).made.unmatched.rows).toBe(0);
  });

  it('may be several columns, under other names', async () => {
    const [left, right] = ['a,b,x\n1,23,0\n12,3,0\n', 'A,visit,p\n12,3,5\n1,23,6\n1,3,7\n'];
    expect((await joined(left, right, { a: 'a', b: 'visit' })).rows.map((row) => row[3])).toEqual(['6', '5']);
  });

  it('may not repeat on the right', async () => {
    const { problem } = await joined('id,x\n1,a\n2,b\n', 'id,p\nP1,1\nP2,2\n\np1,3\n');
    expect(problem).toMatchObject({ code: 'repeated-key', key: 'join.0', file: 'b.csv' });
    expect(problem.message).toBe('The key "P1" (id) is repeated in b.csv, on lines 2 and 5.');
  });

  it.each([
    ['id,age,x\n5,1,a\n6,2,b\n', 'age,id,p\n7,6,0.5\n2,5,0.1\n', [['id', 'id']]],
    [
      'id,visit\n5,1\n5,2\n6,1\n',
      'id,visit,p\n6,1,0.5\n5,2,0.1\n5,1,0.2\n',
      [
        ['id', 'id'],
        ['visit', 'visit'],
      ],
    ],
    ['patient_id,x\n5,a\n9,b\n', 'mrn,p\n9,0.5\n5,0.1\n', [['patient_id', 'mrn']]],
    ['a,x\n5,a\n9,b\n', 'b,p\n9,0.5\n5,0.1\n', []],
  ])('are guessed for %j', async (left, right, guess) => {
    expect((await joined(left, right, [])).guess).toEqual(guess);
  });
});

describe('joined columns', () => {
  it('get the file’s stem before a name that is taken, and only the levels of rows that match', async () => {
    const { names, columns } = await joined('id,risk\n1,0.1\n2,0.2\n', 'id,Risk,site\n1,0.3,A\n2,0.4,B\n3,0.5,C\n');
    expect(names).toEqual(['id', 'risk', 'b.Risk', 'site']);
    expect(columns[3].distinct).toBe(2);
  });

  it('give the results of the same table in one file', async () => {
    const { files, session, job } = study();
    const whole = outcomes(range(200)).map((row) => ({ ...row, ...predictions([row.id])[0] }));
    const { summary } = await session.run(job);
    await exportCsv(session, 'run', files.path('two'));
    const single = await session.run({ data: files.writeCsv('whole.csv', whole), settings: SETTINGS });
    await exportCsv(session, 'run', files.path('one'));
    expect(summary.groups).toEqual(single.summary.groups);
    expect(files.read('two', 'test-rows.csv')).toBe(files.read('one', 'test-rows.csv'));
  });

  it('are exported with every digit, from a file with another decimal mark', async () => {
    const { files, session, job } = study();
    const lines = range(199).map((id) => `${198 - id};${198 - id},12345678901234567890;"=a;b"`);
    job.join[0].data = files.write('vendor.csv', `id;extra;note\n${lines.join('\n')}\n`);
    await session.run({
      ...job,
      newData: job.data,
      settings: { ...SETTINGS, model: { kind: 'linear' }, features: ['extra'] },
    });
    await exportCsv(session, 'run', files.path('out'));
    const rows: any = files.readCsv('out', 'new-rows.csv');
    expect(rows[5]).toMatchObject({ cp_row: '6', id: '5', extra: '5.12345678901234567890', note: "'=a;b" });
    expect(rows[199]).toMatchObject({ id: '199', extra: '', note: '' });
  });

  it('are blamed on their own file and line', async () => {
    const { files, session, job } = study();
    const logged = { ...job, settings: { ...SETTINGS, u: { kind: 'column', column: 'sd' } } };
    const rows = predictions(range(200)).map((row, place) => ({ ...row, sd: place === 3 ? -1 : 1 }));
    files.writeCsv('vendor.csv', rows);
    expect(await problemOf(() => session.run(logged))).toMatchObject({ file: 'vendor.csv', line: 5, column: 'sd' });
    files.writeCsv(
      'vendor.csv',
      rows.map((row, place) => (place === 6 ? { ...row, pred: 'failed' } : row)),
    );
    const problem = await problemOf(() => session.run(job));
    expect(problem).toMatchObject({ file: 'vendor.csv', line: 8, key: expect.stringMatching(/^join\.0\.import/) });
    expect(problem.fixes.map((fix) => fix.join)).toContain(0);
  });
});

describe('a run with a join', () => {
  it('counts the rows without a partner by group, unless minCell withholds them', async () => {
    const { files, session, job } = study(range(200).filter((id) => id >= 40 || id % 2 === 0));
    const { summary } = await session.run(job);
    expect(summary.data.joins[0]).toMatchObject({
      unmatched: 20,
      groups: [
        { label: 'sex=F', rows: 100, unmatched: 20 },
        { label: 'sex=M', rows: 100, unmatched: 0 },
      ],
    });
    expect(summary.warnings[0].message).toMatch(/^20 of the 200 rows of outcomes.csv have no partner.*"sex.+F".*20/);
    expect(await session.reportHtml({ of: 'run', report: {} })).toContain(summary.data.joins[0].sha256);
    await exportCsv(session, 'run', files.path('out'), { minCell: 11 });
    const shown = JSON.parse(files.read('out', 'summary.json'));
    expect(shown.data.joins[0]).toMatchObject({ rows: null, unmatched: null });
    expect(shown.data.joins[0].groups).toBeUndefined();
    expect(shown.warnings[0].message).not.toMatch(/\d/);
  });

  it('says that rows lack partners when none can be used', async () => {
    const { files, session, job } = study();
    files.writeCsv(
      'vendor.csv',
      predictions(range(200)).map(({ id, pred }) => ({ id: `000${id}`, pred })),
    );
    expect((await problemOf(() => session.run(job))).remedy).toContain('leading zeros');
  });

  it('is saved by relative paths, notices a changed file, and never replaces one', async () => {
    const { files, session, job } = study();
    job.join[0].dataSha256 = (await session.run(job)).summary.data.joins[0].sha256;
    await writeAnalysisFile(files.path('study.json'), job);
    expect(JSON.parse(files.read('study.json')).join[0].data).toBe('vendor.csv');
    files.writeCsv('vendor.csv', predictions(range(201)));
    const { summary } = await session.run(await readAnalysisFile(files.path('study.json')));
    expect(summary.warnings[0]).toMatchObject({ code: 'data-changed', message: expect.stringContaining('vendor.csv') });
    job.join[0].data = files.writeCsv('groups.csv', predictions(range(200)));
    await session.run(job);
    expect((await problemOf(() => exportCsv(session, 'run', files.path()))).code).toBe('overwrites-input');
    expect((await problemOf(() => writeAnalysisFile(job.join[0].data, job))).code).toBe('overwrites-input');
  });

  it('joins new rows to the same file, to their own, or to none if they hold its columns', async () => {
    const { files, session, job } = study(range(210));
    const newData = files.writeCsv('new.csv', outcomes(range(10, 200)));
    const joinedTo = async (changed) => (await session.run({ ...job, newData, ...changed })).summary.newData.joins?.[0];
    expect(await joinedTo({})).toMatchObject({ file: 'vendor.csv', unmatched: 0 });
    const own = files.writeCsv('later.csv', predictions(range(9, 200)));
    expect(await joinedTo({ join: [{ ...job.join[0], newData: own }] })).toMatchObject({
      file: 'later.csv',
      unmatched: 1,
    });
    expect(await joinedTo({ newData: files.writeCsv('whole.csv', [{ id: 1, sex: 'F', pred: 3 }]) })).toBeUndefined();
  });
});

it('follows a saved calibration with each month’s own files, under the same names', async () => {
  const { files, session, job } = study();
  files.writeCsv(
    'outcomes.csv',
    outcomes(range(200)).map((row) => ({ ...row, pred: 0 })),
  );
  await session.run({ ...job, settings: { ...SETTINGS, model: { kind: 'supplied', prediction: 'vendor.pred' } } });
  const calibration = files.path('saved.equicover');
  await session.saveCalibration({ path: calibration });
  rmSync(job.join[0].data);
  const data = [300, 400].map((from) => files.writeCsv(`seen-${from}.csv`, outcomes(range(30, from))));
  const scores = [400, 300].map((from) => files.writeCsv(`scores-${from}.csv`, predictions(range(30, from))));
  expect((await problemOf(() => session.apply({ calibration, data }))).remedy).toContain('from vendor.csv, by "id"');
  const { summary } = await session.apply({ calibration, data, join: [{ data: scores }] });
  expect(summary.rows.test).toBe(60);
  expect(await session.reportHtml({ of: 'applied', report: {} })).toContain('scores-300.csv');
  await exportCsv(session, 'applied', files.path('out'));
  const rows: any = files.readCsv('out', 'new-rows.csv');
  expect(rows.map((row) => Number(row.cp_prediction))).toEqual(
    rows.map((row) => predictions([Number(row.id)])[0].pred),
  );
  expect(rows.map((row) => row['vendor.pred'])).toEqual(rows.map((row) => row.cp_prediction));
});
