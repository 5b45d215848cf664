import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { serialRuntime } from '#electron/engine/runtime';
import { createSession } from '#electron/workers/session';
import { newFolder } from './files';

/** A new folder, and ways to write and read in it. */
export function scratch() {
  const folder = newFolder();
  const path = (...names) => join(folder, ...names);
  const write = (name, content) => (writeFileSync(path(name), content), path(name));
  return {
    path,
    write,
    writeCsv: (name, records) => write(name, Papa.unparse(records)),
    writeJson: (name, value) => write(name, JSON.stringify(value)),
    read: (...names) => readFileSync(path(...names), 'utf8'),
    readCsv: (...names) => readCsv(path(...names)),
  };
}

export function readCsv(path, transform = undefined) {
  return Papa.parse(readFileSync(path, 'utf8'), { header: true, delimiter: ',', skipEmptyLines: true, transform }).data;
}

/** A session on the calling thread. */
export function serialSession() {
  return createSession({ runtime: serialRuntime, printPdf: undefined });
}

export function exportCsv(session, of, folder, report = {}) {
  return session.exportResults({ of, folder, formats: ['csv'], csvStyle: 'comma', report });
}
