import { appendFile, cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isRoot, sandboxFlags } from '#electron/cli/electron-runtime/linux-needs';
import { expect, ROOT, test } from '../e2e/support/app';
import { debuggingSwitches, expectSampleResult, expectWorkingCommand, run, whileRunning } from './support';

test.skip(process.platform !== 'linux', 'It knows only the layout of the Linux package.');

test('the packaged app, moved and with no Node on the path, is both the command and the window', async ({ folder }) => {
  await run('npm run package', ROOT);
  const app = join(folder, 'moved app');
  await cp(join(ROOT, 'dist', 'linux-unpacked'), app, { recursive: true });

  const { stdout: fuses } = await run(`npx --no -- electron-fuses read --app '${app}/equicover'`, ROOT);
  for (const fuse of ['RunAsNode', 'EnableNodeOptionsEnvironmentVariable', 'EnableNodeCliInspectArguments']) {
    expect(fuses).toMatch(new RegExp(`${fuse}.*Disabled`));
  }
  expect(fuses).toMatch(/OnlyLoadAppFromAsar.*Enabled/);

  const alone = { PATH: app, ELECTRON_OVERRIDE_DIST_PATH: undefined };
  await expect(run('command -v node', folder, alone)).rejects.toThrow();
  await expectWorkingCommand(join(app, 'resources', 'samples'), folder, {
    ...alone,
    ...(isRoot() && { ELECTRON_DISABLE_SANDBOX: '1' }),
  });
  const window = ['equicover', ...sandboxFlags(), ...debuggingSwitches(folder)].join(' ');
  await whileRunning(window, folder, alone, () => expectSampleResult(folder));

  await appendFile(join(app, 'resources', 'verification', 'outliers.csv'), 'calibration,20\n');
  await expect(run('equicover verify --pdf --no-sandbox', folder, alone)).rejects.toMatchObject({
    code: 4,
    stdout: expect.stringContaining('FAIL  Outlier flags'),
  });
});

// electron-builder downloads fpm, so a script that notes its arguments stands in for it.
test('the settings for a .deb are complete enough to reach fpm', async ({ folder }) => {
  const fpm = join(folder, 'fpm');
  const script = '#!/bin/sh\necho "$@" > "$0.txt"\nwhile [ "$1" != --package ]; do shift; done\necho > "$2"\n';
  await writeFile(fpm, script, { mode: 0o755 });
  await run(`npm run package -- --linux deb --config.directories.output='${folder}'`, ROOT, { CUSTOM_FPM_PATH: fpm });
  expect(await readFile(`${fpm}.txt`, 'utf8')).toMatch(/-t deb .*--name equicover .*--url about:blank .*libgbm1/s);
});
