import { type ChildProcess, spawn, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { refuse } from '#shared/problem';
import { APP_FOLDER, IS_PACKAGED } from '../io/app-folder';
import { PRINT_FOLDER } from '../io/print-folder';
import { findElectron } from './electron-runtime/find-electron';
import {
  installCommand,
  lacksLibraries,
  LIBRARY_PACKAGES,
  requireDisplay,
  sandboxFlags,
} from './electron-runtime/linux-needs';

/** The program that starts the app, and its first arguments. */
async function appCommand(): Promise<string[]> {
  // Chromium is already running here, so its sandbox is on or off as the user chose.
  if (IS_PACKAGED) return [process.execPath, ...process.argv.filter((word) => word === '--no-sandbox')];
  const { executable } = await findElectron(APP_FOLDER);
  if (lacksLibraries(executable)) {
    refuse({
      code: 'no-electron',
      message: 'Electron, which shows the app and prints PDFs, needs system libraries that are not installed.',
      remedy: `On Debian or Ubuntu, run: ${installCommand(LIBRARY_PACKAGES)}`,
    });
  }
  return [executable, ...sandboxFlags(), APP_FOLDER];
}

async function startElectron(args: string[], stdio: StdioOptions): Promise<ChildProcess> {
  const [executable, ...first] = await appCommand();
  // The terminals of editors built on Electron can leave this set, and it turns Electron into plain Node.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const electron = spawn(executable, [...first, ...args], { env, stdio });
  await once(electron, 'spawn').catch(({ code }: NodeJS.ErrnoException) =>
    refuse({
      code: 'no-electron',
      message: `The system would not start ${executable} (${code}).`,
      remedy: 'Check that it is executable, and that programs are allowed to run from its folder.',
    }),
  );
  return electron;
}

/** Prints HTML to a PDF in a headless Electron, which needs no display. */
export async function printPdf(html: string): Promise<Uint8Array> {
  const folder = await mkdtemp(join(tmpdir(), 'equicover-'));
  try {
    await writeFile(join(folder, PRINT_FOLDER.html), html);
    const headless = process.platform === 'linux' ? ['--ozone-platform=headless'] : [];
    const args = [...headless, '--disable-gpu', `--${PRINT_FOLDER.flag}=${folder}`];
    const electron = await startElectron(args, ['ignore', 'ignore', 'pipe']);
    const [complaints, [status, signal]] = await Promise.all([text(electron.stderr!), once(electron, 'close')]);
    if (status !== 0) {
      refuse({
        code: 'pdf-failed',
        message: `Electron stopped (${signal ?? `status ${status}`}) before it had printed the PDF.\n${complaints.trim().slice(-600)}`,
        remedy: 'Run it again without --pdf, and print the HTML file from a browser.',
      });
    }
    return await readFile(join(folder, PRINT_FOLDER.pdf));
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Opens the window, and answers with the app's exit status once it is closed. */
export async function openApp(files: string[]): Promise<number> {
  requireDisplay();
  const paths = files.map((file) => resolve(file));
  const electron = await startElectron(paths, 'inherit');
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.once(signal, () => electron.kill(signal));
  const [status] = await once(electron, 'close');
  return status ?? 1;
}
