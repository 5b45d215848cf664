import { build } from './steps/build';
import { runTool, script } from './steps/commands';
import { provideElectron } from './steps/provide-electron';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

// With no arguments, the unpacked app for this system, which needs no further download.
// `npm run package -- --linux` (or --win, --mac, on that system) makes the installers too.
await script(async (args) => {
  const { folder } = await provideElectron('app');
  const version = readFileSync(join(folder, 'version'), 'utf8').trim();
  build();
  const runtime = [`--config.electronDist=${folder}`, `--config.electronVersion=${version}`];
  runTool('electron-builder', [...(args.length > 0 ? args : ['--dir']), ...runtime, '--publish=never'], {
    NO_UPDATE_NOTIFIER: '1',
  });
});
