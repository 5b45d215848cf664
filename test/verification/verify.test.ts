import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { expect, test } from 'vitest';
import { CASES } from '#electron/verification/cases';
import { verificationPage } from '#electron/verification/page';
import { casePassed, matches, verify } from '#electron/verification/verify';
import { bin, version } from '../../package.json';
import schema from '../../docs/analysis.schema.json';
import { scratch, serialSession } from '../support/sessions';

const FOLDER = 'resources/verification';
const failing = ({ cases }) => cases.filter((each) => !casePassed(each)).map(({ name }) => name);

test('every task has a case, and every case passes', async () => {
  const tasks = CASES.map(({ name }) => JSON.parse(readFileSync(`${FOLDER}/${name}.json`, 'utf8')).task);
  expect(new Set(tasks)).toEqual(new Set(schema.properties.task.enum));
  const { cases, passed } = await verify(serialSession(), FOLDER);
  expect(cases.flatMap(({ failure, checks }) => failure ?? checks.filter((check) => !check.passed))).toEqual([]);
  expect(passed).toBe(true);
});

test('an engine that works to the wrong level fails every case', async () => {
  const session = serialSession();
  const run = ({ settings, ...job }) => {
    const method = settings.method.cutoff ? { ...settings.method, cutoff: 0.31 } : settings.method;
    return session.run({ ...job, settings: { ...settings, method, alpha: 1.5 * (settings.alpha ?? 0.1) } } as any);
  };
  const verification = await verify({ ...session, run } as any, FOLDER);
  expect(failing(verification)).toEqual(CASES.map(({ name }) => name));
  expect(verification.cases.filter(({ failure }) => failure)).toEqual([]);
});

test('a case that can’t run fails, with its reason on the page, and the others still run', async () => {
  const { path } = scratch();
  cpSync(FOLDER, path(), { recursive: true });
  rmSync(path('sets.csv'));
  const verification = await verify(serialSession(), path());
  expect([verification.passed, failing(verification)]).toEqual([false, ['sets']]);
  expect(verificationPage(verification)).toMatch(/Failed: 3 of .*This case stopped: [^<]*sets\.csv/s);
});

test.each([
  [[1], ['1.0000000009'], 1e-9, true],
  [[1], ['1.0000000011'], 1e-9, false],
  [[1], ['0.9999999989'], 1e-9, false],
  [[0.3], ['0.30000000000000004'], undefined, false],
  [[0], [''], 1e-9, false],
  [[0], ['NaN'], 1e-9, false],
  [['Inf'], ['-Inf'], undefined, false],
  [[1, 2], ['1'], undefined, false],
  [[1], ['1', '2'], undefined, false],
])('expecting %j and finding %j within %s passes: %s', (expected, found, tolerance, passes) => {
  expect(matches({ figure: '', file: '', column: '', expected, tolerance }, found)).toBe(passes);
});

test('the command writes a dated page and exits with 0; after one altered outcome, with 4', () => {
  const { path, read, write } = scratch();
  for (const part of ['package.json', 'out/main', FOLDER]) cpSync(part, path(part), { recursive: true });
  const verifyInto = (out) => {
    const result = spawnSync(process.execPath, [path(bin.equicover), 'verify', '--out', path(out)], {
      encoding: 'utf8',
    });
    const [name] = readdirSync(path(out));
    return { ...result, name, page: read(out, name) };
  };

  const sound = verifyInto('sound');
  expect(sound).toMatchObject({ status: 0, name: expect.stringMatching(/^verification-\d{4}-\d\d-\d\d-\d{6}\.html$/) });
  for (const fact of ['Passed', version, process.versions.node, hostname(), sound.name.slice(13, 23), '± 1e-9']) {
    expect(sound.page).toContain(fact);
  }

  write(`${FOLDER}/intervals.csv`, read(FOLDER, 'intervals.csv').replace('A,180,188', 'A,180,188.5'));
  const altered = verifyInto('altered');
  expect(altered.status).toBe(4);
  expect(altered.stdout).toMatch(/FAIL {2}Intervals for each group.*\n +Lower ends: expected 92, .*; found 91\.5, /);
  expect(altered.page).toMatch(/Failed: 4 of .*Do not rely.*91\.5, /s);
});

test.runIf(process.platform === 'linux')('an Electron that may not be run is named, and the page is kept', () => {
  const { path, write } = scratch();
  write('electron', '');
  const result = spawnSync(process.execPath, [bin.equicover, 'verify', '--pdf', '--out', path('out')], {
    encoding: 'utf8',
    env: { ...process.env, ELECTRON_OVERRIDE_DIST_PATH: path() },
  });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(/would not start .*electron \(EACCES\)/) });
  expect(readdirSync(path('out'))).toEqual([expect.stringMatching(/\.html$/)]);
});
