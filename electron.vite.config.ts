import { existsSync } from 'node:fs';
import vue from '@vitejs/plugin-vue';
import { defineConfig, type UserConfig } from 'electron-vite';

const entries = Object.entries({ main: 'electron/main/main.ts', cli: 'electron/cli/cli.ts' });

/** The main process, the command and their threads. Every dependency is bundled, so nothing is installed beside them. */
const main: UserConfig['main'] = {
  build: {
    // The command runs on the user's own Node, which may be older than Electron's.
    target: 'node20.19',
    externalizeDeps: false,
    rolldownOptions: {
      input: Object.fromEntries(entries.filter(([, path]) => existsSync(path))),
      output: { chunkFileNames: '[name]-[hash].js', topLevelVar: false },
    },
  },
};

const preload: UserConfig['preload'] = {
  build: {
    externalizeDeps: false,
    // A sandboxed preload can't be an ES module.
    rolldownOptions: { input: 'electron/preload/preload.ts', output: { format: 'cjs', entryFileNames: '[name].cjs' } },
  },
};

const renderer: UserConfig['renderer'] = {
  root: 'renderer',
  plugins: [vue()],
  build: { minify: true, chunkSizeWarningLimit: 2000, rolldownOptions: { input: 'renderer/index.html' } },
};

export default defineConfig(({ mode }) =>
  mode === 'cli' ? { main } : { main, preload, renderer: existsSync('renderer/index.html') ? renderer : undefined },
);
