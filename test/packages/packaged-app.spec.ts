import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sandboxFlags } from '#electron/cli/electron-runtime/linux-needs';
import { PRINT_FOLDER } from '#electron/io/print-folder';
import { expect, ROOT, test } from '../e2e/support/app';
import { debuggingSwitches, expectReport, expectSampleResult, run, withWindow } from './support';

test.skip(process.platform !== 'linux', 'It knows only the layout of the Linux package.');

test('the packaged app, moved to another folder, runs a sample through a worker to a PDF', async ({ folder }) => {
  await run('npm', ['run', 'package'], ROOT);
  await cp(join(ROOT, 'dist', 'linux-unpacked'), join(folder, 'moved app'), { recursive: true });
  const program = join(folder, 'moved app', 'equicover');

  const { stdout: fuses } = await run('npx', ['--no', '--', 'electron-fuses', 'read', '--app', program], ROOT);
  for (const fuse of ['RunAsNode', 'EnableNodeOptionsEnvironmentVariable', 'EnableNodeCliInspectArguments']) {
    expect(fuses).toMatch(new RegExp(`${fuse}.*Disabled`));
  }
  expect(fuses).toMatch(/OnlyLoadAppFromAsar.*Enabled/);

  await withWindow([program, ...sandboxFlags(), ...debuggingSwitches(folder)], folder, async (page) => {
    await expectSampleResult(page);
    const html = await page.evaluate(() => (window as any).equicover.call('reportHtml', { of: 'run', report: {} }));
    await writeFile(join(folder, PRINT_FOLDER.html), html.value);
  });
  // Export's folder dialog is native, and out of this test's reach, so the same printer is asked as the command asks it.
  await run(program, [...sandboxFlags(), `--${PRINT_FOLDER.flag}=${folder}`], folder);
  await expectReport(join(folder, PRINT_FOLDER.pdf));
});
