import { resolve } from 'node:path';
import vue from '@vitejs/plugin-vue';
import { defineConfig, type UserConfig } from 'electron-vite';
import { assemblyPlugin } from './scripts/assembly-plugin';
import { decoderPlugin } from './scripts/decoder-plugin';

const COMMAND = { cli: 'electron/cli/cli.ts' };
const APP = { main: 'electron/main/main.ts' };

/** The notices that the bundled packages' licences ask to be passed on. */
const LICENCES = { fileName: 'licences.md' };

/** Entries for Node, with their threads. Every dependency is bundled, so nothing is installed beside them. */
function nodeSide(input: Record<string, string>, emptyOutDir: boolean): UserConfig['main'] {
  return {
    plugins: [assemblyPlugin, decoderPlugin],
    // fflate's Node build declares a `require` of its own, which clashes with the one that electron-vite adds.
    resolve: { alias: [{ find: /^fflate$/, replacement: 'fflate/browser' }] },
    // Without this ECharts keeps its development checks, and reads the environment at each.
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      // The command runs on the user's own Node, which may be older than Electron's.
      target: 'node20.19',
      externalizeDeps: false,
      emptyOutDir,
      license: LICENCES,
      rolldownOptions: {
        input,
        // A `?modulePath` thread is built apart, and its notices are a subset of those that replace them.
        checks: { filenameConflict: false },
        output: {
          chunkFileNames: '[name]-[hash].js',
          topLevelVar: false,
          // Every thread parses its code afresh. Names stay, for the stack trace in a bug report.
          minify: { compress: false, mangle: false },
          comments: false,
        },
      },
    },
  };
}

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
  build: {
    minify: true,
    license: LICENCES,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: resolve('renderer/index.html') },
  },
};

export default defineConfig(({ mode }) =>
  mode === 'cli'
    ? { main: nodeSide(COMMAND, false) }
    : { main: nodeSide({ ...COMMAND, ...APP }, true), preload, renderer },
);
