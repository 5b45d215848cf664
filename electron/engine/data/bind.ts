import { needsFeatures } from '#shared/analysis/needs-fit';
import { challengerColumns, isUsable, reservedColumns } from '#shared/analysis/roles';
import type { Analysis } from '#shared/analysis/schema';
import { requireColumns } from '#shared/missing-columns';
import { refuse } from '#shared/problem';
import { findColumn, useColumn } from './columns';
import type { Column, Table } from './table';

/** Columns that describe a row and have no other role. */
export function usableColumns(table: Table, analysis: Analysis): Column[] {
  const reserved = new Set(reservedColumns(analysis).map((name) => findColumn(table, name)));
  return table.columns.filter((column) => !reserved.has(column) && isUsable(column));
}

function featureNames(table: Table, analysis: Analysis): string[] {
  const ofChallengers = challengerColumns(analysis).map((name) => findColumn(table, name)?.name);
  const listed = analysis.features
    ?.map((name) => useColumn(table, name, 'features').name)
    .filter((name) => !ofChallengers.includes(name));
  if (!needsFeatures(analysis)) return listed ?? [];
  const names = listed ?? usableColumns(table, analysis).map(({ name }) => useColumn(table, name, 'features').name);
  if (names.length > 0) return [...new Set(names)];
  return refuse('no-features', {}, { key: 'features', file: table.file });
}

export type BoundAnalysis = Analysis & { features: string[] };

/** The analysis with its features listed, and the columns that name results spelled as the table spells them. */
export function bindAnalysis(analysis: Analysis, table: Table): BoundAnalysis {
  requireColumns(table, analysis);
  const spelled = (name: string, key: string): string => useColumn(table, name, key).name;
  return {
    ...analysis,
    ...(analysis.target && { target: spelled(analysis.target, 'target') }),
    groups: analysis.groups.map((group) => ({ ...group, column: spelled(group.column, 'groups') })),
    balanceOn: analysis.balanceOn.map((name) => spelled(name, 'balanceOn')),
    features: featureNames(table, analysis),
  };
}

/** The columns that describe a row: the features, or every usable one when there are none; and the groups. */
export function describingColumns(table: Table, analysis: BoundAnalysis): Column[] {
  const named = (names: string[]): Column[] => names.flatMap((name) => findColumn(table, name) ?? []);
  const features = analysis.features.length > 0 ? named(analysis.features) : usableColumns(table, analysis);
  const columns = new Set([...features, ...named(analysis.groups.map(({ column }) => column))]);
  return [...columns].filter(({ question }) => !question);
}
