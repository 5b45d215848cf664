import { defineConfig } from '@playwright/test';

// The tests drive the built app: run `npm run build` first, or `npm run test:e2e` for both.
export default defineConfig({
  projects: [
    { name: 'app', testDir: 'test/e2e' },
    { name: 'packages', testDir: 'test/packages', timeout: 600_000 },
  ],
  testMatch: '**/*.spec.ts',
  globalSetup: './test/e2e/support/setup.ts',
  forbidOnly: Boolean(process.env.CI),
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
});
