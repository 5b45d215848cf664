import { build } from './steps/build';
import { runTool, script } from './steps/commands';
import { provideElectron } from './steps/provide-electron';

await script(async () => {
  await provideElectron('tests');
  build();
  runTool('vitest', ['run']);
  runTool('@playwright/test', ['test', '--project', 'app']);
});
