// npm run bench -- [race] [scaling] [app] [app-10m] [--runs N]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildIfStale } from '../../scripts/steps/build';
import { run, script } from '../../scripts/steps/commands';
import { provideElectron } from '../../scripts/steps/provide-electron';
import { race } from './race';
import { scaling } from './scaling';
import { prepare, WORKLOADS } from './workloads';

async function app(rows) {
  await provideElectron('tests');
  const analysis = join(prepare('audit', { ...WORKLOADS.audit, rows }), 'analysis.json');
  run(process.execPath, ['scripts/run.js', 'test/bench/app.ts', analysis]);
}

const PARTS = {
  race: (runs = 3) => race(runs),
  scaling: (runs = 1) => scaling(runs),
  app: () => app(1_000_000),
  'app-10m': () => app(10_000_000),
};

await script(async (args) => {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { runs: { type: 'string' } } });
  const names = positionals.length > 0 ? positionals : Object.keys(PARTS);
  if (names.some((name) => !(name in PARTS))) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);
  buildIfStale();
  for (const name of names) {
    console.log(`\n${name}`);
    await PARTS[name](values.runs && Number(values.runs));
  }
});
