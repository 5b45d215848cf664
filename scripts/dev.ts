import { requireDisplay, sandboxFlags } from '#electron/cli/electron-runtime/linux-needs';
import { runTool, script } from './steps/commands';
import { provideElectron } from './steps/provide-electron';

await script(async (args) => {
  requireDisplay();
  const { executable } = await provideElectron('app');
  runTool('electron-vite', ['dev', '--watch', '--', ...sandboxFlags(), ...args], { ELECTRON_EXEC_PATH: executable });
});
