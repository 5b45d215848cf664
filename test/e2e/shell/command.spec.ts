import { spawnSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { sandboxFlags } from '#electron/cli/electron-runtime/linux-needs';
import { checkoutElectron } from '../../../scripts/steps/checkout-electron';
import { expect, ROOT, test } from '../support/app';

test('Help → Verify This Installation saves a PDF of a pass', async ({ app, folder }) => {
  await app.choose(join(folder, 'record.pdf'));
  await app.menu('verify');
  await expect.poll(app.dialogs).toContainEqual(expect.stringMatching(/^Passed: all/));
  expect((await app.dialogs())[0]).toBe('Verify this installation?');
  const pdf = await getDocument({ data: new Uint8Array(await readFile(join(folder, 'record.pdf'))) }).promise;
  const { items } = await (await pdf.getPage(1)).getTextContent();
  expect(items.map((item) => ('str' in item ? item.str : '')).join(' ')).toMatch(/Passed: all.*Electron \d+/);
});

test('the app’s executable is the command too, with no display', async ({ folder }) => {
  const { executable } = await checkoutElectron();
  const env = { ...process.env, DISPLAY: undefined, WAYLAND_DISPLAY: undefined };
  const command = (...words: string[]) =>
    spawnSync(executable, [...sandboxFlags(), ROOT, ...words], { cwd: folder, env, encoding: 'utf8' });
  expect(command('verify')).toMatchObject({ status: 0, stdout: expect.stringContaining('Passed: all') });
  expect(command('verfy')).toMatchObject({ status: 2, stderr: expect.stringContaining('Did you mean verify?') });
});
