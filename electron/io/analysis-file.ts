import { basename, dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { tablesOf, withJoinFiles } from '#shared/analysis/join';
import { parseWith } from '#shared/analysis/parse';
import { ANALYSIS_VERSION, type AnalysisFile, analysisFileSchema } from '#shared/analysis/schema';
import { LIMITS } from '#shared/limits';
import { refuse } from '#shared/problem';
import type { Job } from '#shared/session';
import { decodeText } from './decode-text';
import { parseJson } from './parse-json';
import { readWholeFile } from './read-file';
import { writeFiles } from './write-files';

function refuseNewer(value: unknown, file: string): void {
  const version = (value as { version?: unknown } | null)?.version;
  if (typeof version !== 'number' || version <= ANALYSIS_VERSION) return;
  refuse('newer-version/analysis', { version, latest: ANALYSIS_VERSION }, { key: 'version', file });
}

/** Its tables by absolute path, and its settings as written: no default is filled in. */
export async function readAnalysisFile(path: string): Promise<Job<string>> {
  const file = basename(path);
  const value = parseJson(decodeText(await readWholeFile(path, LIMITS.analysisBytes)), file);
  refuseNewer(value, file);
  parseWith(analysisFileSchema, value, file);
  const { $schema: _schema, version: _version, data, newData, dataSha256, join, ...settings } = value as AnalysisFile;
  const locate = (table: string): string => resolve(dirname(path), table.replaceAll('\\', '/'));
  return {
    data: locate(data),
    ...(newData && { newData: locate(newData) }),
    ...(dataSha256 && { dataSha256 }),
    ...(join && { join: withJoinFiles(join, locate) }),
    settings,
  };
}

/** Paths are written relative to the file and with forward slashes, so that its folder can move to any system. */
export async function writeAnalysisFile(path: string, job: Job<string>): Promise<void> {
  const portable = (table: string): string => {
    const route = relative(dirname(path), table);
    return isAbsolute(route) ? route : route.split(sep).join('/');
  };
  const { task, ...settings } = job.settings;
  const content: AnalysisFile = {
    version: ANALYSIS_VERSION,
    task,
    data: portable(job.data),
    newData: job.newData && portable(job.newData),
    dataSha256: job.dataSha256,
    join: job.join && withJoinFiles(job.join, portable),
    ...settings,
  };
  await writeFiles([{ path, content: `${JSON.stringify(content, null, 2)}\n` }], tablesOf(job));
}
