import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median wall time and peak memory of a whole process, which prints its /proc/self/status as it ends. */
export function measure(program, words, runs) {
  const samples = Array.from({ length: runs }, () => {
    const started = performance.now();
    const { status, stdout, stderr } = spawnSync(program, words, { encoding: 'utf8' });
    if (status !== 0) throw new Error(`${program} ${words.join(' ')} failed:\n${stderr}`);
    return {
      seconds: (performance.now() - started) / 1000,
      megabytes: Number(/VmHWM:\s+(\d+)/.exec(stderr)[1]) / 1024,
      stdout,
    };
  });
  return {
    seconds: median(samples.map(({ seconds }) => seconds)),
    megabytes: median(samples.map(({ megabytes }) => megabytes)),
    stdout: samples[0].stdout,
  };
}

/** The built command on a prepared folder, CSV in to CSV and report out. */
export function measureCommand(folder, runs) {
  const node = ['--import', resolve('test/bench/peak-memory.js'), resolve('out/main/cli.js')];
  const cost = measure(
    process.execPath,
    [...node, 'run', join(folder, 'analysis.json'), '--out', join(folder, 'ours')],
    runs,
  );
  const { coverage, meanWidth } = JSON.parse(readFileSync(join(folder, 'ours/summary.json'), 'utf8')).overall;
  return { ...cost, coverage, width: meanWidth };
}

export const costText = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`;
