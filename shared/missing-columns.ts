import { challengerColumns, outputColumns, uColumnNames } from './analysis/roles';
import type { Analysis } from './analysis/schema';
import { formatList, formatName } from './format';
import { foldName, nearestName } from './names';
import { type Fix, refuse } from './problem';

/** A column that an analysis names: under which key, and as what. */
interface Use {
  name: string;
  key: string;
  role: string;
}

/** A use whose column the file lacks, with the unused column that it may have become. */
interface Missing extends Use {
  nearest?: string;
}

interface Header {
  file: string;
  columns: readonly { name: string }[];
}

const MOST_NAMED = 20;

const quoted = (name: string): string => `"${formatName(name)}"`;

function usesOf(analysis: Analysis): Use[] {
  const { target, groups, filter, split, method, features = [] } = analysis;
  const roles: [key: string, role: string, names: (string | undefined)[]][] = [
    ['target', 'the outcome', [target]],
    ['model', 'the model’s output', outputColumns(analysis)],
    ['challengers', 'a challenger’s output', challengerColumns(analysis)],
    ['u', 'for the difficulty u', uColumnNames(analysis)],
    ['groups', 'for the groups', groups.map(({ column }) => column)],
    ['filter', 'for the filter', filter.map(({ column }) => column)],
    ['monitor', 'for monitoring', [analysis.monitor?.column]],
    ['split.column', 'for the split', ['column' in split ? split.column : undefined]],
    ['split.unit', 'for the split', [split.unit]],
    ['method.foldColumn', 'for the folds', [method.kind === 'cv+' ? method.foldColumn : undefined]],
    ['features', 'a feature', features],
  ];
  return roles.flatMap(([key, role, names]) => names.flatMap((name) => (name ? [{ name, key, role }] : [])));
}

/** Each missing column once, under its first use. A column that has a use of its own is never suggested for another. */
function missingUses({ columns }: Header, uses: Use[]): Missing[] {
  const used = new Set(uses.map(({ name }) => foldName(name)));
  const names = columns.map(({ name }) => name);
  const spare = names.filter((name) => !used.has(foldName(name)));
  const seen = new Set(names.map(foldName));
  return uses
    .filter(({ name }) => !seen.has(foldName(name)) && seen.add(foldName(name)))
    .map((use, place) => (place < MOST_NAMED ? { ...use, nearest: nearestName(use.name, spare) } : use));
}

function refuseMissing({ file }: Header, missing: Missing[], key: string, remedy: string, fixes: Fix[] = []): never {
  const named = missing.map(({ name, role }) => `${quoted(name)} (${role})`);
  const guesses = missing.flatMap(({ name, nearest }) =>
    nearest ? `Is ${quoted(name)} called ${quoted(nearest)} there?` : [],
  );
  return refuse({
    code: 'missing-column',
    key,
    file,
    column: missing.length === 1 ? missing[0].name : undefined,
    message: `${file} lacks ${missing.length === 1 ? 'the column' : `${missing.length} columns:`} ${formatList(named, MOST_NAMED)}.`,
    remedy: [...guesses, remedy].join(' '),
    fixes,
  });
}

function featureFixes(features: string[], missing: Missing[]): Fix[] {
  const missingAs = new Map(missing.map((use) => [foldName(use.name), use]));
  const gone = features.filter((name) => missingAs.has(foldName(name)));
  if (gone.length === 0) return [];
  const kept = features.filter((name) => !gone.includes(name));
  const swaps = gone.slice(0, 3).flatMap((name): Fix[] => {
    const { nearest } = missingAs.get(foldName(name)) as Missing;
    if (nearest === undefined) return [];
    const swapped = features.map((other) => (other === name ? nearest : other));
    return [{ label: `Use ${quoted(nearest)} for ${quoted(name)}`, settings: { features: swapped } }];
  });
  const which = gone.length === 1 ? quoted(gone[0]) : `these ${gone.length}`;
  const drop =
    kept.length > 0
      ? { label: `Drop ${which} from the features`, settings: { features: kept } }
      : { label: 'Use this file’s columns as the features', settings: { features: undefined } };
  return [...swaps, drop];
}

/** Refuses a table that lacks any column that the analysis names, and names them all at once. */
export function requireColumns(table: Header, analysis: Analysis): void {
  const missing = missingUses(table, usesOf(analysis));
  if (missing.length === 0) return;
  const remedy = 'Change the settings to match the file, or correct the file.';
  refuseMissing(table, missing, missing[0].key, remedy, featureFixes(analysis.features ?? [], missing));
}

/** The same for new rows, which must have the `needed` columns. Their calibration is fixed, so only the file can change. */
export function requireNewColumns(table: Header, analysis: Analysis, needed: string[]): void {
  const optional = ['target', 'filter', 'monitor', 'split.column', 'split.unit', 'method.foldColumn'];
  const uses = usesOf(analysis).sort((a, b) => Number(optional.includes(a.key)) - Number(optional.includes(b.key)));
  const wanted = new Set(needed.map(foldName));
  const missing = missingUses(table, uses).filter(({ name }) => wanted.has(foldName(name)));
  if (missing.length === 0) return;
  const them = missing.length === 1 ? 'it' : 'them';
  refuseMissing(
    table,
    missing,
    'newData',
    `The calibration can’t answer without ${them}. Add or rename ${them} in the file.`,
  );
}
