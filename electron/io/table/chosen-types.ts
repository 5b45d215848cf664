import type { ImportOptions } from '#shared/analysis/import';
import { didYouMean, foldName } from '#shared/names';
import { refuse } from '#shared/problem';
import type { ColumnType, Dialect } from '#shared/table-info';
import { offerSheets } from './workbook/offer-sheets';

export interface KnownColumn {
  name: string;
  type: ColumnType;
}

/** Refuses an override for a column that the file lacks, which is most likely a typing slip. */
export function checkOverriddenNames(
  names: string[],
  options: ImportOptions,
  file: string,
  dialect: Pick<Dialect, 'sheet' | 'sheets'>,
): void {
  const known = new Set(names.map(foldName));
  const overrides = { types: Object.keys(options.types ?? {}), unreadableAsMissing: options.unreadableAsMissing ?? [] };
  for (const [key, overridden] of Object.entries(overrides)) {
    const column = overridden.find((name) => !known.has(foldName(name)));
    if (column === undefined) continue;
    const problem = {
      code: 'unknown-column',
      message: `import.${key} names the column "${column}", which ${file} does not have.`,
      remedy: `${didYouMean(column, names)}Correct or remove it.`,
      key: `import.${key}`,
      file,
      column,
    };
    refuse(offerSheets(problem, dialect));
  }
}

/** For each name, the type that the user chose, or else the one that it had in an earlier table. */
export function chosenTypes(names: string[], options: ImportOptions, like: KnownColumn[]): (ColumnType | undefined)[] {
  const types = new Map(like.map(({ name, type }) => [foldName(name), type]));
  for (const [name, type] of Object.entries(options.types ?? {})) types.set(foldName(name), type);
  return names.map((name) => types.get(foldName(name)));
}
