import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const eslint = new ESLint();

async function brokenRules(filePath: string, code: string) {
  const [{ messages }] = await eslint.lintText(code, { filePath });
  return [...new Set(messages.map(({ ruleId }) => ruleId))];
}

test.each([
  ['electron/engine/data/x.ts', "import '../../io/y';", 'equicover/import-direction'],
  ['electron/io/x.ts', "void import('../workers/y?modulePath');", 'equicover/import-direction'],
  ['electron/cli/x.ts', "export * from '../main/y';", 'equicover/import-direction'],
  ['shared/x.ts', "import '#electron/engine/y';", 'equicover/import-direction'],
  ['renderer/TheX.vue', `<script setup lang="ts">import '#electron/io/y';</script>`, 'equicover/import-direction'],
  ['electron/main/x.ts', "import 'node:https';", 'no-restricted-imports'],
  ['electron/main/x.ts', "export { net } from 'electron';", 'no-restricted-imports'],
  ['electron/cli/x.ts', "import 'electron';", 'no-restricted-imports'],
  ['electron/io/x.ts', "void import('net');", 'no-restricted-syntax'],
  ['electron/workers/x.ts', 'void globalThis.fetch;', 'no-restricted-globals'],
  ['renderer/x.ts', 'void fetch;', 'no-restricted-globals'],
  ['electron/engine/x.ts', "import 'node:fs';", 'no-restricted-imports'],
  ['electron/engine/x.ts', 'Math.random();', 'no-restricted-properties'],
  ['electron/engine/x.ts', 'new Date();', 'no-restricted-syntax'],
  ['electron/engine/stats/x.ts', "import '../data/y';", 'equicover/engine-direction'],
  ['electron/engine/tasks/a/x.ts', "export type { Y } from '../../methods/y';", 'equicover/engine-direction'],
  ['electron/engine/runtime.ts', "import './stats/y';", 'equicover/engine-direction'],
  ['electron/engine/pipeline/x.ts', "import '../unlisted/y';", 'equicover/engine-direction'],
  ['electron/workers/pool-protocol.ts', "export type { Pool } from './pool';", 'equicover/import-circle'],
  ['electron/workers/garbage.ts', "void import('./pool');", 'equicover/import-circle'],
  ['renderer/stores/navigation.ts', "import '../frame/AppFrame.vue';", 'equicover/import-circle'],
  ['shared/x.ts', "void (task !== 'outliers');", 'equicover/task-comparison'],
  ['shared/x.ts', "switch (task) { case 'regression': }", 'equicover/task-comparison'],
  ['shared/x.ts', "['classification'].includes(task);", 'equicover/task-comparison'],
  ['shared/x.ts', "tasks.includes('outliers');", 'equicover/task-comparison'],
  ['shared/x.ts', "const SOME = new Set(['outliers']); SOME.has(task);", 'equicover/task-comparison'],
  ['electron/engine/tasks/outliers/x.ts', "void (task === 'regression');", 'equicover/task-comparison'],
  ['renderer/TheX.vue', `<template><p v-if="task === 'outliers'" /></template>`, 'equicover/task-comparison'],
])('in %s, the lint refuses %s', async (file, code, rule) => {
  expect(await brokenRules(file, code)).toEqual([rule]);
});

test('imports that point downwards pass', async () => {
  const code = "import '../workers/a'; import '../io/b'; import '#shared/c'; import './d';";
  expect(await brokenRules('electron/main/x.ts', code)).toEqual([]);
});

test.each(['electron/engine/tasks/outliers/x.ts', 'shared/tasks/outliers/x.ts', 'shared/specs/tasks/outliers.ts'])(
  '%s may compare with the name of its own task',
  async (file) => expect(await brokenRules(file, "void (task === 'outliers');")).toEqual([]),
);
