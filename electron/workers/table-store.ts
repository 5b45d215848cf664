import { stat } from 'node:fs/promises';
import type { ImportOptions } from '#shared/analysis/import';
import type { Source } from '#shared/results/summary';
import type { Grouping } from '../engine/data/grouping';
import type { Calibration } from '../engine/methods/predictor';
import type { Runtime } from '../engine/runtime';
import type { LoadedTable } from '../io/table/loaded-table';
import { readTable } from '../io/table/read-table';
import { joinedSources } from './join-findings';

export type TableReader = (
  path: string,
  options: ImportOptions | undefined,
  runtime: Runtime,
  like?: Calibration['columns'],
) => Promise<LoadedTable>;

/** Enough for a run's data, its new data, and the new data as the preview reads it. */
const KEPT = 3;

/** Reads tables, and keeps the last few until their file or their import options change. */
export function tableStore(): TableReader {
  const kept = new Map<string, { state: string; loading: Promise<LoadedTable> }>();
  return async (path, options = {}, runtime, like) => {
    // A file that can't be examined can't be read either, and the reader says why.
    const file = await stat(path).catch(() => undefined);
    const slot = JSON.stringify([path, Boolean(like)]);
    const state = JSON.stringify([file?.size, file?.mtimeMs, file?.ctimeMs, options, like]);
    const found = kept.get(slot);
    kept.delete(slot);
    if (kept.size === KEPT) kept.delete(kept.keys().next().value as string);
    const entry = found?.state === state ? found : { state, loading: readTable(path, options, runtime, like) };
    kept.set(slot, entry);
    return entry.loading.catch((failure: unknown) => {
      if (kept.get(slot) === entry) kept.delete(slot);
      throw failure;
    });
  };
}

/** With the rows' `grouping`, those that found no partner in a joined file are counted by group. */
export function sourceOf(loaded: LoadedTable, grouping?: Grouping): Source {
  const { table, sha256, notices, parts, joined } = loaded;
  return {
    file: table.file,
    sha256,
    rows: table.rows,
    notices,
    ...(parts && { parts: parts.map((part) => sourceOf(part)) }),
    ...(joined && { joins: joinedSources(loaded, grouping) }),
  };
}
