import { join } from 'node:path';
import samples from '../resources/samples/samples.json';
import { buildIfStale } from './steps/build';
import { ROOT, runEquicover, script } from './steps/commands';
import { provideElectron } from './steps/provide-electron';

await script(async () => {
  await provideElectron('app');
  buildIfStale();
  runEquicover(['run', join('resources', 'samples', samples[0].analysis), '--out', 'demo-output', '--pdf']);
  console.log(`\nOpen ${join(ROOT, 'demo-output', 'report.pdf')}`);
});
