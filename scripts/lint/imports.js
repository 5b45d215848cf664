import { dirname, relative, resolve, sep } from 'node:path';

const ROOT = resolve(import.meta.dirname, '..', '..');

/** A file's path from the project's folder, with forward slashes on every system. */
export function projectPath(file) {
  return relative(ROOT, file).replaceAll(sep, '/');
}

/** The path that an import names, without the extension that it may leave out; undefined for a package. */
export function importedPath(specifier, importer) {
  if (specifier.startsWith('#')) return resolve(ROOT, specifier.slice(1));
  return specifier.startsWith('.') ? resolve(dirname(importer), specifier) : undefined;
}

/** ESLint listeners that call `visit(path, node)` for every kind of import of one of the project's own files. */
export function onImports(context, visit) {
  function listener({ source }) {
    const path = typeof source?.value === 'string' && importedPath(source.value, context.filename);
    if (path) visit(path, source);
  }
  return {
    ImportDeclaration: listener,
    ImportExpression: listener,
    ExportAllDeclaration: listener,
    ExportNamedDeclaration: listener,
    TSImportType: listener,
  };
}
