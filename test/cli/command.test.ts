import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { bin } from '../../package.json';
import { scratch } from '../support/sessions';
import { everyTaskRecords, RECIPES } from '../support/recipes';

// These run the built command, which `npm test` builds first.
function project(settings, rows = 2000) {
  const files = scratch();
  files.writeCsv('data.csv', everyTaskRecords(rows, 1));
  const analyse = (changed) =>
    files.writeJson('analysis.json', { version: 1, data: 'data.csv', ...settings, ...changed });
  analyse({});
  const command = (...words) =>
    spawnSync(process.execPath, [resolve(bin.equicover), ...words], { cwd: files.path(), encoding: 'utf8' });
  return { ...files, analyse, command, run: (...flags) => command('run', 'analysis.json', '--out', 'out', ...flags) };
}

test.each(['likelihood', 'forest', 'cv-plus', 'sets-cv-plus', 'isolation-forest'])(
  'the number of threads changes no byte of the rows: %s',
  (name) => {
    const { run, read } = project(RECIPES[name], 24_000);
    const rowsWith = (threads) => (expect(run('--threads', threads).status).toBe(0), read('out', 'test-rows.csv'));
    expect(rowsWith('3') === rowsWith('1')).toBe(true);
  },
);

test('exit status 3 is given only when asked for, and for a group that falls short, withheld or not', () => {
  const { run, analyse, path } = project({ ...RECIPES.supplied, balance: 'none' });
  const plain = run();
  expect([plain.status, readdirSync(path('out'))]).toEqual([
    0,
    ['groups.csv', 'report.html', 'summary.json', 'test-rows.csv'],
  ]);
  expect(plain.stdout).toMatch(/sex=F .* Under-covered/);
  analyse({ report: { minCell: 400 } });
  const withheld = run('--fail-on-undercoverage');
  expect([withheld.status, /sex=F +\d/.test(withheld.stdout)]).toEqual([3, false]);
  analyse({ balance: 'groups' });
  expect(run('--fail-on-undercoverage').status).toBe(0);
});

test('bad input exits with 2, names its cause without a stack trace, and leaves earlier results whole', () => {
  const { run, analyse, read, command } = project(RECIPES.supplied);
  run();
  const before = read('out', 'summary.json');
  const attempts = [
    [() => (analyse({ alpah: 0.1 }), run()), /"alpah".*Did you mean "alpha"/s],
    [() => (analyse({ alpha: 1.5 }), run()), /between 0 and 1/],
    [() => (analyse({ target: 'grade' }), run()), /data\.csv, line 2, column "grade".*classification/s],
    [() => (analyse({ data: 'gone.csv' }), run()), /gone\.csv/],
    [() => (analyse({ alpha: 0.2 }), run('--save-model', 'data.csv')), /would replace/],
    [() => run('--threads', '0'), /whole number/],
    [() => command('run', 'analysis.json'), /--out/],
    [() => command('apply', 'data.csv', 'data.csv', '--out', 'out'), /not a saved calibration/],
  ] as const;
  for (const [attempt, cause] of attempts) {
    const { status, stderr } = attempt();
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(cause) });
    expect(stderr).not.toMatch(/^\s+at /m);
  }
  expect(read('out', 'summary.json')).toBe(before);
});

test('a calibration saved by one command is applied by another', () => {
  const { run, command, write, readCsv } = project(RECIPES.knn);
  expect(run('--save-model', 'model.equicover').stderr).toContain('holds values of training rows');
  const [{ x, z, sex, cp_lower }] = readCsv('out', 'test-rows.csv');
  write('new.csv', `sex;x;z\n${sex};${x.replace('.', ',')};${z.replace('.', ',')}\n`);
  expect(command('apply', 'model.equicover', 'new.csv', '--out', 'next', '--decimal', ',').status).toBe(0);
  expect(readCsv('next', 'new-rows.csv')).toMatchObject([{ cp_lower }]);
});

test('Jackknife+ by refits says how long it will take', () => {
  const { run } = project({ ...RECIPES['cv-plus'], method: { kind: 'jackknife+' } }, 80);
  expect(run()).toMatchObject({ status: 0, stderr: expect.stringMatching(/refits the model for every row: about/) });
});

test('inspect prints what was read', () => {
  const { command, write } = project({}, 1);
  write('small.csv', 'age;sex\n40,5;f\n;F\n50,5;__proto__\n60;\n');
  const { rows, columns, dialect } = JSON.parse(command('inspect', 'small.csv', '--json').stdout);
  expect({ rows, dialect }).toMatchObject({ rows: 4, dialect: { delimiter: ';', decimal: ',' } });
  expect(columns[0]).toMatchObject({ name: 'age', type: 'number', missing: 1, mean: expect.closeTo(151 / 3, 12) });
  expect(Object.entries(columns[1].levels).map(([level, count]) => [level.toLowerCase(), count])).toEqual([
    ['f', 2],
    ['__proto__', 1],
  ]);
});

test('a run whose results can’t be written leaves the earlier calibration', () => {
  const { run, write, read } = project(RECIPES.supplied, 200);
  write('model.equicover', 'earlier');
  write('out', 'a file in the way');
  expect([run('--save-model', 'model.equicover').status, read('model.equicover')]).toEqual([2, 'earlier']);
});

test('--excel respells unbounded ends, and apply names the older results beside its own', () => {
  const { run, command, read } = project({ ...RECIPES.supplied, alpha: 0.001 }, 200);
  run('--excel', '--save-model', 'model.equicover');
  expect(read('out', 'test-rows.csv')).toContain(',−∞,∞,');
  expect(command('apply', 'model.equicover', 'data.csv', '--out', 'out').stderr).toMatch(/test-rows.csv .* older/);
  expect(read('out', 'new-rows.csv')).toContain(',-Inf,Inf,');
});

test('a remedy for apply names flags, and they work', () => {
  const { run, command, write } = project(RECIPES.knn, 200);
  run('--save-model', 'model.equicover');
  write('new.csv', 'sex,x,z\nF,0.5,0.5\nM,traces,0.5\nM,0.1,0.2\n');
  const apply = (...flags) => command('apply', 'model.equicover', 'new.csv', '--out', 'next', ...flags);
  expect(apply().stderr).toMatch(/--unreadable-as-missing.*--word-values/);
  expect([apply('--unreadable-as-missing', 'x').status, apply('--word-values', 'traces=0.01').status]).toEqual([0, 0]);
});
