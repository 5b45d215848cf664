import { spawnSync } from 'node:child_process';
import { costText, measure, measureCommand } from './measure';
import { prepare, WORKLOADS } from './workloads';

const PYTHON = process.env.PYTHON ?? 'python3';
const LIBRARY = { audit: 'crepes', fit: 'crepes, sklearn', 'cv+': 'mapie', 'jackknife+': 'mapie', outliers: 'sklearn' };

const answerText = ({ coverage, width }) =>
  `coverage ${coverage.toFixed(3)}${width ? `, width ${width.toFixed(2)}` : ''}`;

/** Each workload by the command, and by its Python peer where that is installed. */
export function race(runs) {
  for (const [name, workload] of Object.entries(WORKLOADS)) {
    const folder = prepare(name, workload);
    const ours = measureCommand(folder, runs);
    console.log(`${name}: ${costText(ours)}; ${answerText(ours)}`);
    if (spawnSync(PYTHON, ['-c', `import pandas, ${LIBRARY[name]}`]).status !== 0) {
      console.log(`  no peer: ${PYTHON} can't import pandas, ${LIBRARY[name]}`);
      continue;
    }
    const peer = measure(PYTHON, ['test/bench/peers.py', name, folder], runs);
    const ratios = `time ${(ours.seconds / peer.seconds).toFixed(2)}, memory ${(ours.megabytes / peer.megabytes).toFixed(2)}`;
    console.log(`  peer: ${costText(peer)}; ${answerText(JSON.parse(peer.stdout))}; ours over theirs: ${ratios}`);
  }
}
