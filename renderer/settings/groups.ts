import type { Analysis, GroupSpec, Settings } from '#shared/analysis/schema';
import type { Period } from '#shared/calendar';
import { foldLabel, foldName } from '#shared/names';
import { FEW_VALUES } from '#shared/specs/spec';
import type { ColumnInfo } from '#shared/table-info';
import { bandLabels } from '#shared/wording/cohort';

/** The quartiles, rounded to a step that a person would choose. */
export function suggestedCuts({ type, distinct, quartiles }: ColumnInfo): number[] | undefined {
  if (type !== 'number' || distinct <= FEW_VALUES || !quartiles) return undefined;
  const spread = quartiles[2] - quartiles[0] || Math.abs(quartiles[1]) || 1;
  const power = 10 ** Math.floor(Math.log10(spread / 6));
  const step = power * (spread / 6 >= 5 * power ? 5 : 1);
  return [...new Set(quartiles.map((value) => Number((Math.round(value / step) * step).toPrecision(12))))];
}

const DAY = 86_400_000;

/** The shortest period of which the dates span about a dozen at most. */
function suggestedPeriod({ min = 0, max = 0 }: ColumnInfo): Period {
  const days = (max - min) / DAY;
  if (days <= 91) return 'week';
  if (days <= 366) return 'month';
  return days <= 3 * 366 ? 'quarter' : 'year';
}

/** Makes a column a group. A date is only audited: later rows are of other periods, which would have no threshold. */
export function withGroupColumn(settings: Settings, analysis: Analysis, column: ColumnInfo): Partial<Settings> {
  const { name, type } = column;
  if (type !== 'date') return withGroups(settings, analysis, [{ column: name, cuts: suggestedCuts(column) }]);
  const { groups } = withGroups(settings, analysis, [{ column: name, period: suggestedPeriod(column) }]);
  return { groups, balanceOn: analysis.balanceOn };
}

/** A group's levels as they stand: those that are merged into no other, then the merged ones. Periods are not listed. */
export function groupLevels({ cuts, period, merge = {} }: GroupSpec, column: ColumnInfo | undefined): string[] {
  if (period) return [];
  const own = cuts ? bandLabels(cuts) : (column?.levels?.map(([level]) => level) ?? []);
  const gone = new Set(Object.entries(merge).flat(2).map(String).map(foldLabel));
  return [...own.filter((level) => !gone.has(foldLabel(level))), ...Object.keys(merge)];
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
