import { resolve } from 'node:path';
import { openApp } from '#electron/cli/electron-process';
import { requireDisplay } from '#electron/cli/electron-runtime/linux-needs';
import { buildIfStale } from './steps/build';
import { script } from './steps/commands';
import { provideElectron } from './steps/provide-electron';

await script(async (files) => {
  requireDisplay();
  await provideElectron('app');
  buildIfStale();
  // npm has moved to the project's folder; INIT_CWD is where the user typed the names.
  process.exitCode = await openApp(files.map((file) => resolve(process.env.INIT_CWD ?? '.', file)));
});
