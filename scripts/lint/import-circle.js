import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { importedPath, onImports, projectPath } from './imports.js';

/** A file's imports are read again after this long, since an editor keeps ESLint running while files change. */
const FRESH_MS = 30_000;
const importsByFile = new Map();

function sourceFileAt(path) {
  // Data, styles and whatever is imported with a query, such as a thread's path, are not followed.
  if (/\.(json|css)$|\?/.test(path)) return undefined;
  const candidates = /\.(ts|vue)$/.test(path) ? [path] : [`${path}.ts`, join(path, 'index.ts')];
  return candidates.find((file) => statSync(file, { throwIfNoEntry: false }));
}

function importsOf(file) {
  const known = importsByFile.get(file);
  if (known && Date.now() - known.readAt < FRESH_MS) return known.imports;
  const text = readFileSync(file, 'utf8');
  const script = file.endsWith('.vue') ? (text.match(/<script.*?<\/script>/gs) ?? []).join('\n') : text;
  const imports = ts
    .preProcessFile(script)
    .importedFiles.flatMap(({ fileName }) => importedPath(fileName, file) ?? [])
    .flatMap((path) => sourceFileAt(path) ?? []);
  importsByFile.set(file, { imports, readAt: Date.now() });
  return imports;
}

/** The shortest chain of imports from one file to another, by a breadth-first search. */
function chainOfImports(start, end) {
  const chains = new Map([[start, [start]]]);
  for (const [file, chain] of chains) {
    if (file === end) return chain;
    for (const next of importsOf(file)) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
  return undefined;
}

/** An ESLint rule: no file leads back to itself. Unlike `import/no-cycle`, it counts imports of types too. */
export const importCircle = {
  meta: { type: 'problem', schema: [], messages: { circle: 'This import leads back here: {{chain}}.' } },
  create: (context) =>
    onImports(context, (path, node) => {
      const imported = sourceFileAt(path);
      const chain = imported && chainOfImports(imported, context.filename);
      if (chain) context.report({ node, messageId: 'circle', data: { chain: chain.map(projectPath).join(' → ') } });
    }),
};
