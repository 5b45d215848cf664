import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base } from '@playwright/test';
import { provideDisplay } from './display';
import { type App, launchApp, type LaunchOptions } from './launch';

export { expect } from '@playwright/test';
export { type App, ROOT } from './launch';

interface Fixtures {
  /** An empty folder, removed after the test. */
  folder: string;
  /** Starts the app, by default on a fresh profile. It is closed after the test. */
  launch: (options?: Partial<LaunchOptions>) => Promise<App>;
  /** The app, already started. */
  app: App;
}

const scratchFolder = async () => realpath(await mkdtemp(join(tmpdir(), 'equicover-test-')));
const remove = (folder: string) => rm(folder, { recursive: true, force: true, maxRetries: 5 });

export const test = base.extend<Fixtures, { display: void }>({
  // Each worker has its own Xvfb, so that no window takes the focus from another test's.
  display: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const stop = await provideDisplay();
      await use();
      stop();
    },
    { scope: 'worker', auto: true },
  ],
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  folder: async ({}, use) => {
    const folder = await scratchFolder();
    await use(folder);
    await remove(folder);
  },
  // It names `folder` so that the apps are closed before that is removed.
  launch: async ({ folder: _folder }, use) => {
    const profiles = await scratchFolder();
    const apps: App[] = [];
    await use(async (options) => {
      const app = await launchApp({ profile: join(profiles, String(apps.length)), ...options });
      apps.push(app);
      return app;
    });
    for (const app of apps) await app.close();
    await remove(profiles);
  },
  app: async ({ launch }, use) => use(await launch()),
});
