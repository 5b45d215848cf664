import { closeSync, existsSync, mkdirSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { normal, randomStream } from '#electron/engine/stats/random';

export const FEATURES = Array.from({ length: 20 }, (_, j) => `x${j}`);

const HALF_AND_QUARTERS = [0.5, 0.25];
const FIT = { task: 'regression', target: 'y', features: FEATURES };
const BOOSTING = { kind: 'boosting', trees: 100, leaves: 31, learningRate: 0.1, earlyStopping: false };

/** `shares` are those of the train and calibration rows. */
export const WORKLOADS = {
  audit: {
    rows: 1_000_000,
    shares: [0, 0.5],
    columns: [...FEATURES.slice(0, 6), 'sex', 'site', 'pred', 'sd'],
    settings: {
      ...{ task: 'regression', target: 'y', groups: ['sex', 'site'] },
      ...{ model: { kind: 'supplied', prediction: 'pred' }, u: { kind: 'column', column: 'sd' } },
    },
  },
  risk: {
    rows: 1_000_000,
    shares: [0, 0.5],
    columns: [...FEATURES.slice(0, 6), 'sex', 'site', 'risk', 'event'],
    settings: {
      ...{ task: 'risk', target: 'event', groups: ['sex', 'site'], balance: 'strictest' },
      model: { kind: 'supplied', prediction: 'risk' },
    },
  },
  fit: {
    rows: 400_000,
    shares: HALF_AND_QUARTERS,
    columns: [...FEATURES, 'sex', 'site'],
    settings: { ...FIT, model: BOOSTING, u: { kind: 'likelihood' }, groups: ['sex', 'site'] },
  },
  'cv+': {
    rows: 30_000,
    shares: [2 / 3, 0],
    columns: FEATURES,
    settings: { ...FIT, model: BOOSTING, method: { kind: 'cv+', folds: 10 } },
  },
  'jackknife+': {
    rows: 10_000,
    shares: [0.5, 0],
    columns: FEATURES,
    settings: { ...FIT, model: { kind: 'linear', ridge: 0 }, method: { kind: 'jackknife+' } },
  },
  outliers: {
    rows: 400_000,
    shares: HALF_AND_QUARTERS,
    columns: FEATURES,
    settings: { task: 'outliers', features: FEATURES, model: { kind: 'isolation-forest', trees: 100 } },
  },
};

/** Friedman's first test function, with noise that grows along x0 and differs by sex and site. */
function syntheticRow(random, [train, calibration]) {
  const x = FEATURES.map(() => random());
  const [sex, site, part] = [Math.floor(2 * random()), Math.floor(6 * random()), random()];
  const mean = 10 * Math.sin(Math.PI * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4];
  const sd = (0.5 + 2 * x[0]) * (1 + sex) * (1 + site / 10);
  const y = mean + sd * normal(random);
  const others = {
    ...{ sex: 'FM'[sex], site: `site ${'ABCDEF'[site]}`, pred: mean.toFixed(3), sd: sd.toFixed(3), y: y.toFixed(3) },
    ...{ grade: y < 11 ? 'low' : y < 17 ? 'mid' : 'high' },
    ...{ risk: (1 / (1 + Math.exp((20 - mean) / 2.5))).toFixed(5), event: y > 20 ? '1' : '0' },
    role: part < train ? 'train' : part < train + calibration ? 'calibration' : 'test',
  };
  return (column) => others[column] ?? Math.round(1e4 * x[Number(column.slice(1))]) / 1e4;
}

function writeTable(path, { rows, shares, columns }) {
  const names = [...columns, 'y', 'role'];
  const random = randomStream(7, 'workload');
  const file = openSync(path, 'w');
  writeSync(file, `${names.join()}\n`);
  for (let written = 0; written < rows; written += 10_000) {
    const lines = Array.from({ length: Math.min(10_000, rows - written) }, () =>
      names.map(syntheticRow(random, shares)).join(),
    );
    writeSync(file, `${lines.join('\n')}\n`);
  }
  closeSync(file);
}

/** Writes a workload's synthetic table unless it is there already, and its analysis file; returns their folder. */
export function prepare(name, workload) {
  const folder = join(tmpdir(), 'equicover-bench', `${name}-${workload.rows}`);
  const analysis = join(folder, 'analysis.json');
  mkdirSync(folder, { recursive: true });
  if (!existsSync(analysis)) writeTable(join(folder, 'data.csv'), workload);
  writeFileSync(
    analysis,
    JSON.stringify({ version: 1, data: 'data.csv', split: { kind: 'column', column: 'role' }, ...workload.settings }),
  );
  return folder;
}
