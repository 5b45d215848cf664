import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const read = (path) => readFileSync(path, 'utf8');

test('every command on the page about installing is run by test/packages or by .ci/run', () => {
  const commands = read('docs/install.md').match(/(?<=^|`)(npm|npx|node|bash|equicover) [^`\n]+/gm);
  const tests = readdirSync('test/packages').map((name) => read(`test/packages/${name}`));
  const isRun = (command) => tests.some((code) => code.includes(`'${command}'`)) || read('.ci/run').includes(command);
  // These two start those tests.
  expect(commands.filter((command) => !isRun(command)).sort()).toEqual(['bash .ci/run', 'npm run test:packages']);
});
