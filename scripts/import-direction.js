import { dirname, relative, resolve, sep } from 'node:path';

const ROOT = resolve(import.meta.dirname, '..');

/** What each layer may import besides itself. */
const BELOW = {
  shared: [],
  renderer: ['shared'],
  preload: ['shared'],
  engine: ['shared'],
  io: ['engine', 'shared'],
  report: ['engine', 'shared'],
  workers: ['io', 'report', 'engine', 'shared'],
  main: ['workers', 'io', 'report', 'engine', 'shared'],
  cli: ['workers', 'io', 'report', 'engine', 'shared'],
};

function layerOf(path) {
  const [top, folder] = relative(ROOT, path).split(sep);
  return top === 'electron' ? folder : top;
}

/** The file that a specifier names, or undefined for a package. */
function targetOf(specifier, importer) {
  if (specifier.startsWith('#')) return resolve(ROOT, specifier.slice(1));
  return specifier.startsWith('.') ? resolve(dirname(importer), specifier) : undefined;
}

/** An ESLint rule: imports point one way. */
export const importDirection = {
  meta: { type: 'problem', schema: [], messages: { upward: '{{from}} may not import from {{to}}.' } },
  create(context) {
    const from = layerOf(context.filename);
    function check({ source }) {
      const target = typeof source?.value === 'string' && targetOf(source.value, context.filename);
      const to = target && layerOf(target);
      if (!Object.hasOwn(BELOW, to) || to === from || BELOW[from]?.includes(to)) return;
      context.report({ node: source, messageId: 'upward', data: { from, to } });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: check,
    };
  },
};
