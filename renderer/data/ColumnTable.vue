<script setup lang="ts">
import { computed } from 'vue';
import { formatCount, formatPercent, NO_FIGURE } from '#shared/format';
import type { ColumnInfo, ColumnType } from '#shared/table-info';
import AppIcon from '../parts/AppIcon.vue';
import type { Choice } from '../parts/choice';
import ChoiceSelect from '../parts/ChoiceSelect.vue';
import ScrollTable from '../parts/ScrollTable.vue';
import { assignRole } from '../settings/assign';
import { withGroupColumn, withoutGroup } from '../settings/groups';
import { roleChoices } from '../settings/role-choices';
import { levelsOf, rolesOf } from '../settings/roles';
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';
import ColumnValues from './ColumnValues.vue';

defineProps<{ columns: ColumnInfo[]; rows: number }>();

const draft = useDraft();
const table = useTable();

const roles = computed(() => rolesOf(draft.settings, table.columns));
const classes = computed(() => levelsOf(table.column(draft.settings.target)));
const grouped = computed(() => new Set(draft.analysis.groups.map(({ column }) => table.column(column)?.name)));

/** A column's type is set in the file that it came from, under the name that it has there. */
function typeSetting(name: string): { join?: number; from: string; chosen: [string, Exclude<ColumnType, 'text'>][] } {
  const { index: join, from = name } = table.originOf(name) ?? {};
  return { join, from, chosen: Object.entries(draft.readingOf(join)?.types ?? {}) };
}

function typeChoices({ name, type }: ColumnInfo): Choice<ColumnType | 'guess'>[] {
  const { from, chosen } = typeSetting(name);
  return [
    { value: 'number', label: 'Number' },
    { value: 'category', label: 'Category' },
    { value: 'date', label: 'Date' },
    ...(type === 'text' ? [{ value: type, label: 'Text or id' }] : []),
    ...(chosen.some(([key]) => key === from) ? [{ value: 'guess' as const, label: 'Automatic' }] : []),
  ];
}

function chooseType(name: string, type: ColumnType | 'guess'): void {
  const { join, from, chosen } = typeSetting(name);
  const entries = chosen.filter(([key]) => key !== from);
  if (type !== 'text' && type !== 'guess') entries.push([from, type]);
  draft.changeReading(
    { ...draft.readingOf(join), types: entries.length ? Object.fromEntries(entries) : undefined },
    join,
  );
}

function toggleGroup(column: ColumnInfo): void {
  const { settings, analysis } = draft;
  if (grouped.value.has(column.name)) draft.change(withoutGroup(settings, analysis, column.name));
  else draft.change(withGroupColumn(settings, analysis, column));
}

function canGroup({ name, type }: ColumnInfo): boolean {
  return grouped.value.has(name) || (type !== 'text' && roles.value.get(name) !== 'target');
}
</script>

<template>
  <ScrollTable label="Columns" class="columns">
    <thead>
      <tr>
        <th scope="col">Column</th>
        <th scope="col">Role</th>
        <th scope="col" class="tick">Group</th>
        <th scope="col">Type</th>
        <th scope="col" class="number">Missing</th>
        <th scope="col">Values</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="column in columns" :key="column.name">
        <th scope="row">
          <span class="line">
            <span class="name" :title="column.name">{{ column.name }}</span>
            <template v-if="column.question">
              <AppIcon name="warning" class="question" /><span class="unseen">has an open question</span>
            </template>
          </span>
        </th>
        <td class="role" :class="roles.get(column.name)">
          <ChoiceSelect
            :aria-label="`Role of ${column.name}`"
            :choices="roleChoices(draft.settings, column, classes, roles.get(column.name)!)"
            :value="roles.get(column.name)"
            @choose="assignRole(column.name, $event)"
          />
        </td>
        <td class="tick">
          <label v-if="canGroup(column)">
            <input
              type="checkbox"
              :aria-label="`Group by ${column.name}`"
              :checked="grouped.has(column.name)"
              @change="toggleGroup(column)"
            />
          </label>
        </td>
        <td class="type">
          <ChoiceSelect
            :aria-label="`Type of ${column.name}`"
            :choices="typeChoices(column)"
            :value="column.type"
            @choose="chooseType(column.name, $event)"
          />
        </td>
        <td
          class="number"
          :class="{ muted: !column.missing }"
          :title="`${formatPercent(column.missing / rows)} of the rows`"
        >
          {{ column.missing ? formatCount(column.missing) : NO_FIGURE }}
        </td>
        <td><ColumnValues :column="column" /></td>
      </tr>
    </tbody>
  </ScrollTable>
</template>

<style scoped>
.columns {
  --table-height: none;
}

th .name {
  max-width: max(170px, 14vw);
  font-weight: 500;
}

select {
  width: 132px;
  min-height: 26px;
  margin-left: calc(-1 * var(--space-2));
  padding-block: 2px;
  border-color: transparent;
  background: none;
}

.type select {
  width: 100px;
}

select:hover {
  border-color: var(--line-strong);
}

td:is(.role, .type) {
  width: 0;
  padding-right: 0;
}

.role:not(.feature, .ignored) select {
  background: var(--accent-soft);
  color: var(--accent);
  font-weight: 600;
}

.ignored select {
  color: var(--muted);
}

.tick {
  text-align: center;
}

.tick label {
  display: grid;
  place-items: center;
  height: 26px;
}

.question {
  color: var(--caution);
}
</style>
