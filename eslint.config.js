import { builtinModules } from 'node:module';
import js from '@eslint/js';
import vue from 'eslint-plugin-vue';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';
import { importCircle } from './scripts/lint/import-circle.js';
import { engineDirection, importDirection } from './scripts/lint/import-direction.js';
import { taskComparison } from './scripts/lint/task-comparison.js';

const SOURCE = ['{electron,renderer,shared}/**/*.{ts,vue}'];

const OFFLINE = 'Equicover makes no network request.';
const PORTABLE = 'This code knows nothing of Node or Electron.';
const PURE = 'The engine is pure: time comes from the Runtime, and randomness from randomStream.';

const banned = (message, names) => names.map((name) => ({ name, message }));
const withPrefix = (names) => names.flatMap((name) => [name, `node:${name}`]);

const NETWORK = withPrefix(['dgram', 'dns', 'dns/promises', 'http', 'http2', 'https', 'inspector', 'net', 'tls']);
const networkModules = banned(OFFLINE, NETWORK);
const networkGlobals = banned(OFFLINE, ['fetch', 'XMLHttpRequest', 'WebSocket', 'EventSource', 'RTCPeerConnection']);
const nodeModules = banned(PORTABLE, [...withPrefix(builtinModules), 'electron']);
const nodeGlobals = banned(PORTABLE, ['process', 'Buffer', 'require']);

// `no-restricted-imports` sees only static imports.
const networkSyntax = NETWORK.map((name) => ({
  selector: `ImportExpression[source.value="${name}"]`,
  message: OFFLINE,
}));

export default defineConfig(
  globalIgnores(['.electron', 'out', 'dist', 'demo-output', 'test-results', 'playwright-report']),
  js.configs.recommended,
  typescript.configs.recommended,
  vue.configs['flat/recommended'],
  {
    rules: {
      ...Object.fromEntries(
        Object.entries(vue.rules)
          .filter(([, rule]) => rule.meta.type === 'layout')
          .map(([name]) => [`vue/${name}`, 'off']),
      ),
      eqeqeq: ['error', 'smart'],
      'no-undef': 'off',
      'vue/no-v-html': 'error',
      'vue/require-default-prop': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  { files: ['**/*.vue'], languageOptions: { parserOptions: { parser: typescript.parser } } },
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  {
    files: SOURCE,
    plugins: {
      equicover: {
        rules: {
          'import-direction': importDirection,
          'engine-direction': engineDirection,
          'import-circle': importCircle,
          'task-comparison': taskComparison,
        },
      },
    },
    rules: {
      'equicover/import-direction': 'error',
      'equicover/engine-direction': 'error',
      'equicover/import-circle': 'error',
      'equicover/task-comparison': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      'no-restricted-globals': ['error', { globals: networkGlobals, checkGlobalObject: true }],
      'no-restricted-imports': ['error', ...networkModules, ...banned('Only main and preload use it.', ['electron'])],
      'no-restricted-syntax': ['error', ...networkSyntax],
    },
  },
  // A stored format's migration describes the tasks of its own release, and never gains another.
  { files: ['electron/io/calibration/version-*.ts'], rules: { 'equicover/task-comparison': 'off' } },
  {
    files: ['electron/{main,preload}/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        ...networkModules,
        { name: 'electron', importNames: ['net', 'autoUpdater', 'crashReporter'], message: OFFLINE },
      ],
    },
  },
  {
    files: ['{renderer,shared,electron/engine}/**/*.{ts,vue}'],
    rules: {
      'no-restricted-imports': ['error', ...nodeModules],
      'no-restricted-globals': ['error', { globals: [...networkGlobals, ...nodeGlobals], checkGlobalObject: true }],
    },
  },
  {
    files: ['electron/engine/**'],
    rules: {
      'no-restricted-globals': [
        'error',
        ...networkGlobals,
        ...nodeGlobals,
        ...banned(PURE, ['window', 'document', 'console', 'crypto', 'performance', 'setTimeout', 'setInterval']),
      ],
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random', message: PURE },
        { object: 'Date', property: 'now', message: PURE },
      ],
      'no-restricted-syntax': [
        'error',
        ...networkSyntax,
        { selector: 'NewExpression[callee.name="Date"][arguments.length=0]', message: PURE },
      ],
    },
  },
);
