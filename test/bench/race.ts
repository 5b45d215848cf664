import { spawnSync } from 'node:child_process';
import { costText, measure, measureCommand } from './measure';
import { prepare, WORKLOADS } from './workloads';

const PYTHON = process.env.PYTHON ?? 'python3';

/** Each script of peers, and what it must import for each workload that it runs. */
const PEERS = {
  'peers.py': {
    ...{ audit: 'pandas, crepes', fit: 'pandas, crepes, sklearn', 'cv+': 'pandas, mapie' },
    ...{ 'jackknife+': 'pandas, mapie', outliers: 'pandas, sklearn', risk: 'pandas, scipy, sklearn' },
  },
  'native_peers.py': { audit: 'polars', fit: 'polars, lightgbm', 'cv+': 'polars, lightgbm' },
};

const answerText = ({ coverage, width }) =>
  `coverage ${coverage.toFixed(3)}${width ? `, width ${width.toFixed(2)}` : ''}`;

function racePeer(script, name, folder, ours, runs) {
  const libraries = PEERS[script][name];
  if (spawnSync(PYTHON, ['-c', `import ${libraries}`]).status !== 0) return `not run: ${PYTHON} can't import them`;
  const peer = measure(PYTHON, [`test/bench/${script}`, name, folder], runs);
  const ratios = `time ${(ours.seconds / peer.seconds).toFixed(2)}, memory ${(ours.megabytes / peer.megabytes).toFixed(2)}`;
  return `${costText(peer)}; ${answerText(JSON.parse(peer.stdout))}; ours over theirs: ${ratios}`;
}

/** Each workload by the command, and by its Python peers where they are installed. */
export function race(shrink, runs) {
  for (const [name, workload] of Object.entries(WORKLOADS)) {
    const folder = prepare(name, { ...workload, rows: Math.ceil(workload.rows / shrink) });
    const ours = measureCommand(folder, runs);
    console.log(`${name}: ${costText(ours)}; ${answerText(ours)}`);
    for (const [script, libraries] of Object.entries(PEERS))
      if (libraries[name]) console.log(`  ${libraries[name]}: ${racePeer(script, name, folder, ours, runs)}`);
  }
}
