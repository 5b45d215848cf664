import { requireNewColumns } from '#shared/missing-columns';
import { refuse } from '#shared/problem';
import { lackingColumnsNotice } from '#shared/wording/problems/follow-up';
import { neededColumns } from '../engine/calibration/basis';
import { findColumn } from '../engine/data/columns';
import type { Calibration } from '../engine/methods/predictor';
import type { LoadedTable } from '../io/table/loaded-table';
import { stackLoaded } from '../io/table/stack';

/** Reads the tables that a calibration is applied to, as one. A row given twice would count twice, so a file can't be. */
export async function readStack(
  paths: string[],
  calibration: Calibration,
  read: (path: string) => Promise<LoadedTable>,
): Promise<LoadedTable> {
  const parts: LoadedTable[] = [];
  for (const path of paths) {
    const part = await read(path);
    const earlier = parts.find(({ sha256 }) => sha256 === part.sha256);
    if (earlier) refuse('same-file-twice', { earlier: earlier.table.file }, { file: part.table.file });
    parts.push(part);
  }
  const { analysis } = calibration;
  const inSome = (name: string): boolean => parts.some(({ table }) => findColumn(table, name));
  const needed = neededColumns(calibration).filter(inSome);
  for (const { table } of parts) requireNewColumns(table, analysis, needed);
  const optional = calibration.columns.map(({ name }) => name).filter(inSome);
  return stackLoaded(
    parts.map((part) => {
      const lacking = optional.filter((name) => !findColumn(part.table, name));
      return lacking.length > 0 ? { ...part, notices: [...part.notices, lackingColumnsNotice(lacking)] } : part;
    }),
  );
}
