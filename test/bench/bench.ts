// npm run bench -- [race] [scaling] [app] [app-10m] [--runs N] [--shrink N]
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

/** `shrink` divides every count of rows. */
const PARTS = {
  race: (shrink, runs = 3) => race(shrink, runs),
  scaling: (shrink, runs = 1) => scaling(shrink, runs),
  app: (shrink) => app(Math.ceil(1_000_000 / shrink)),
  'app-10m': (shrink) => app(Math.ceil(10_000_000 / shrink)),
};

await script(async (args) => {
  const options = { runs: { type: 'string' }, shrink: { type: 'string', default: '1' } } as const;
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
  const names = positionals.length > 0 ? positionals : Object.keys(PARTS);
  if (names.some((name) => !(name in PARTS))) throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);
  buildIfStale();
  for (const name of names) {
    console.log(`\n${name}`);
    await PARTS[name](Number(values.shrink), values.runs && Number(values.runs));
  }
});
