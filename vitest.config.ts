import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { assemblyPlugin } from './scripts/assembly-plugin';
import { decoderPlugin } from './scripts/decoder-plugin';

const TEST_FILES = readdirSync('test', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.test.ts'))
  .map((name) => `test/${name.replaceAll('\\', '/')}`);

/** A file that mocks a module or stubs a global, itself or through `support/stores`, needs a process of its own. */
const mocks = (file: string): boolean => /vi\.(mock|stub|useFake)|support\/stores/.test(readFileSync(file, 'utf8'));

export default defineConfig({
  plugins: [assemblyPlugin, decoderPlugin],
  ssr: { noExternal: ['ensure-string'] },
  test: {
    // By default Vitest leaves a core free, which on a small machine is half of them.
    maxWorkers: '100%',
    setupFiles: 'test/support/own-folder.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      // Loading the engine and warming it up costs more than most files' tests, so these do it once for each core.
      { extends: true, test: { name: 'shared', include: TEST_FILES.filter((file) => !mocks(file)), isolate: false } },
      { extends: true, test: { name: 'isolated', include: TEST_FILES.filter(mocks) } },
    ],
  },
});
