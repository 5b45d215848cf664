import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Settings } from '#shared/analysis/schema';
import type { Draft } from '#shared/bridge';
import type { App } from '../support/app';

export const SETTINGS: Settings = {
  task: 'regression',
  target: 'outcome',
  model: { kind: 'supplied', prediction: 'prediction' },
  groups: ['site'],
};

/** Writes 400 synthetic rows, and an analysis of them. */
export async function writeCohort(folder: string) {
  const rows = Array.from({ length: 400 }, (_, row) => [
    row % 2 ? 'Northfield' : 'Southgate',
    row % 50,
    (row % 50) + Math.sin(row),
  ]);
  const paths = { table: join(folder, 'cohort.csv'), analysis: join(folder, 'audit.json') };
  await writeFile(paths.table, ['site,prediction,outcome', ...rows].join('\n'));
  await writeFile(paths.analysis, JSON.stringify({ data: 'cohort.csv', ...SETTINGS }));
  return paths;
}

export async function openAnalysis(app: App, path: string) {
  await app.choose(path);
  const opened = await app.call('chooseFile', { accept: 'any' });
  if (opened?.kind !== 'analysis') throw new Error(`${path} did not open as an analysis.`);
  return opened;
}

export async function openCohort(app: App, folder: string): Promise<Draft> {
  return (await openAnalysis(app, (await writeCohort(folder)).analysis)).draft;
}

export function exportAll(app: App) {
  return app.call('exportResults', { of: 'run', formats: ['pdf', 'html', 'csv'], csvStyle: 'comma', report: {} });
}
