import { defineConfig } from 'vitest/config';
import { assemblyPlugin } from './scripts/assembly-plugin';

export default defineConfig({
  plugins: [assemblyPlugin],
  // By default Vitest leaves a core free, which on a small machine is half of them.
  test: { include: ['test/**/*.test.ts'], maxWorkers: '100%', testTimeout: 120_000, hookTimeout: 120_000 },
});
