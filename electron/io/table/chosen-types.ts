import type { ImportOptions } from '#shared/analysis/import';
import { foldName } from '#shared/names';
import { problemFor, refuse } from '#shared/problem';
import type { ColumnType } from '#shared/table-info';
import { offerSheets, type SheetNames } from '#shared/wording/problems/tables';

export interface KnownColumn {
  name: string;
  type: ColumnType;
}

/** Refuses an override for a column that the file lacks, which is most likely a typing slip. */
export function checkOverriddenNames(names: string[], options: ImportOptions, file: string, dialect: SheetNames): void {
  const known = new Set(names.map(foldName));
  const overrides = { types: Object.keys(options.types ?? {}), unreadableAsMissing: options.unreadableAsMissing ?? [] };
  for (const [key, overridden] of Object.entries(overrides)) {
    const column = overridden.find((name) => !known.has(foldName(name)));
    if (column === undefined) continue;
    const problem = problemFor('unknown-column/import', { names }, { key: `import.${key}`, file, column });
    refuse(offerSheets(problem, dialect));
  }
}

/** For each name, the type that the user chose, or else the one that it had in an earlier table. */
export function chosenTypes(names: string[], options: ImportOptions, like: KnownColumn[]): (ColumnType | undefined)[] {
  const types = new Map(like.map(({ name, type }) => [foldName(name), type]));
  for (const [name, type] of Object.entries(options.types ?? {})) types.set(foldName(name), type);
  return names.map((name) => types.get(foldName(name)));
}
