import { onImports, projectPath } from './imports.js';

/** What each layer may import besides itself. */
const BELOW = {
  shared: [],
  renderer: ['shared'],
  preload: ['shared'],
  engine: ['shared'],
  io: ['engine', 'shared'],
  report: ['engine', 'shared'],
  workers: ['io', 'report', 'engine', 'shared'],
  verification: ['io', 'report', 'shared'],
  cli: ['verification', 'workers', 'io', 'report', 'engine', 'shared'],
  main: ['cli', 'verification', 'workers', 'io', 'report', 'engine', 'shared'],
};

/** The parts of the engine, from the bottom up. Each may import those before it; one that is not listed, none. */
const ENGINE_ORDER = [
  'runtime',
  'memory',
  'stats',
  'data',
  'guess',
  'learners',
  'difficulty',
  'calibration',
  'audit',
  'selection',
  'tasks',
  'methods',
  'diagnostics',
  'monitoring',
  'results',
  'pipeline',
];

function layerOf(file) {
  const [top, folder] = projectPath(file).split('/');
  return top === 'electron' ? folder : top;
}

const enginePartOf = (file) => /^electron\/engine\/([^/.]+)/.exec(projectPath(file))?.[1];

function directionRule(partOf, mayImport) {
  return {
    meta: { type: 'problem', schema: [], messages: { upward: '{{from}} may not import from {{to}}.' } },
    create(context) {
      const from = partOf(context.filename);
      return onImports(context, (path, node) => {
        const to = partOf(path);
        if (!from || !to || to === from || mayImport(from, to)) return;
        context.report({ node, messageId: 'upward', data: { from, to } });
      });
    },
  };
}

/** An ESLint rule: imports between layers point one way. */
export const importDirection = directionRule(
  layerOf,
  (from, to) => !Object.hasOwn(BELOW, to) || BELOW[from]?.includes(to),
);

/** An ESLint rule: so do imports inside the engine. */
export const engineDirection = directionRule(
  enginePartOf,
  (from, to) => ENGINE_ORDER.includes(to) && ENGINE_ORDER.indexOf(to) < ENGINE_ORDER.indexOf(from),
);
