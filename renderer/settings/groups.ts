import type { Analysis, GroupSpec, Settings } from '#shared/analysis/schema';
import { foldName } from '#shared/names';
import { FEW_VALUES } from '#shared/specs/spec';
import type { ColumnInfo } from '#shared/table-info';

/** The quartiles, rounded to a step that a person would choose. */
export function suggestedCuts({ type, distinct, quartiles }: ColumnInfo): number[] | undefined {
  if (type !== 'number' || distinct <= FEW_VALUES || !quartiles) return undefined;
  const spread = quartiles[2] - quartiles[0] || Math.abs(quartiles[1]) || 1;
  const power = 10 ** Math.floor(Math.log10(spread / 6));
  const step = power * (spread / 6 >= 5 * power ? 5 : 1);
  return [...new Set(quartiles.map((value) => Number((Math.round(value / step) * step).toPrecision(12))))];
}

function sameColumn(a: string, b: string): boolean {
  return foldName(a) === foldName(b);
}

/** Adds the groups; a column that is a group already keeps its place and takes the new cuts. */
export function withGroups(settings: Settings, { groups }: Analysis, added: GroupSpec[]): Partial<Settings> {
  const fresh = added.filter(({ column }) => !groups.some((group) => sameColumn(group.column, column)));
  return {
    groups: [...groups.map((group) => added.find(({ column }) => sameColumn(group.column, column)) ?? group), ...fresh],
    balanceOn: settings.balanceOn && [...settings.balanceOn, ...fresh.map(({ column }) => column)],
  };
}

export function withoutGroup(settings: Settings, { groups }: Analysis, name: string): Partial<Settings> {
  const left = groups.filter(({ column }) => !sameColumn(column, name));
  return {
    groups: left,
    balanceOn: left.length ? settings.balanceOn?.filter((column) => !sameColumn(column, name)) : undefined,
  };
}
