import { isUsable } from '#shared/analysis/roles';
import type { Settings } from '#shared/analysis/schema';
import type { ColumnInfo } from '#shared/table-info';
import { featuresOf, rolesOf } from './roles';

/** Whether a column will be a feature, from whether it is one. */
export const BULK_CHOICES = {
  All: () => true,
  None: () => false,
  Invert: (isFeature) => !isFeature,
} satisfies Record<string, (isFeature: boolean) => boolean>;

export type BulkChoice = keyof typeof BULK_CHOICES;

/**
 * Those of the `found` columns that a bulk choice reaches, and whether each is a feature. A column with another role
 * is left alone, and an id or free text becomes a feature only by a choice of its own.
 */
export function bulkCandidates(settings: Settings, columns: ColumnInfo[], found: ColumnInfo[]): Map<string, boolean> {
  const roles = rolesOf(settings, columns);
  const isFeature = ({ name }: ColumnInfo): boolean => roles.get(name) === 'feature';
  const reached = found.filter(
    (column) => isFeature(column) || (roles.get(column.name) === 'ignored' && isUsable(column)),
  );
  return new Map(reached.map((column) => [column.name, isFeature(column)]));
}

/** The features after a bulk choice among the `found` columns, in the table's order. */
export function featuresAfter(
  choice: BulkChoice,
  settings: Settings,
  columns: ColumnInfo[],
  found: ColumnInfo[],
): string[] {
  const features = new Set(featuresOf(settings, columns));
  for (const [name, isFeature] of bulkCandidates(settings, columns, found)) {
    if (BULK_CHOICES[choice](isFeature)) features.add(name);
    else features.delete(name);
  }
  return columns.map(({ name }) => name).filter((name) => features.has(name));
}
