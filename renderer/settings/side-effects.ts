import { withDefaults } from '#shared/analysis/complete';
import { needsFeatures } from '#shared/analysis/needs-fit';
import { challengerColumns, outputColumns } from '#shared/analysis/roles';
import type { Settings } from '#shared/analysis/schema';
import { formatList, formatName } from '#shared/format';
import type { ColumnInfo } from '#shared/table-info';
import { featuresOf } from './roles';

function usesOf(settings: Settings, columns: ColumnInfo[]): Record<'features' | 'groups' | 'outputs', string[]> {
  const analysis = withDefaults(settings);
  return {
    features: featuresOf(settings, columns),
    groups: analysis.groups.map(({ column }) => column),
    outputs: [...outputColumns(analysis), ...challengerColumns(analysis)],
  };
}

/** What a change does to the columns in use, as sentences. The user knows what became of `subject`. */
export function sideEffects(before: Settings, after: Settings, columns: ColumnInfo[], subject?: string): string[] {
  const [was, is] = [usesOf(before, columns), usesOf(after, columns)];
  const say = (label: string, names: string[], except: string[]): string[] => {
    const known = new Set([...except, subject]);
    const changed = names.filter((name) => !known.has(name)).map((name) => formatName(name));
    return changed.length ? [`${label}: ${formatList(changed, 4)}.`] : [];
  };
  const features = [
    ...say('No longer a feature', was.features, is.features),
    ...say('Now a feature', is.features, was.features),
  ];
  return [
    ...(needsFeatures(withDefaults(after)) ? features : []),
    ...say('No longer a group', was.groups, is.groups),
    ...(before.task === after.task ? [] : say('No longer a model’s output', was.outputs, is.outputs)),
  ];
}
