import { expect, ROOT, test } from '../e2e/support/app';
import { run } from './support';

test.skip(process.platform !== 'linux', 'The benchmark reads peak memory from /proc.');

test('every part of the benchmark runs, on a hundredth of its rows', async () => {
  const { stdout } = await run('npm run bench -- --shrink 100 --runs 1', ROOT);
  expect(stdout).toMatch(/^audit: [\d.]+ s, \d+ MB; coverage 0\.(89|90|91)/m);
  expect(stdout).toMatch(/^sets, cv\+: .* → .* time/m);
  expect(stdout.match(/Peak memory of all processes: \d+ MB/g)).toHaveLength(2);
});
