import { defineConfig } from '@playwright/test';
import { hasDisplay } from '#electron/cli/electron-runtime/linux-needs';

// The tests drive the built app: run `npm run build` first, or `npm run test:e2e` for both.
export default defineConfig({
  projects: [
    { name: 'app', testDir: 'test/e2e' },
    { name: 'pictures', testDir: 'test/pictures', workers: 1 },
    { name: 'packages', testDir: 'test/packages', timeout: 600_000, workers: 1 },
  ],
  testMatch: '**/*.spec.ts',
  globalSetup: './test/e2e/support/setup.ts',
  forbidOnly: Boolean(process.env.CI),
  // On a real display, two windows would compete for the focus.
  workers: hasDisplay() ? 1 : 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
});
