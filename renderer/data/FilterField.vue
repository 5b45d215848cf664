<script setup lang="ts">
import { computed } from 'vue';
import type { Condition } from '#shared/analysis/schema';
import { countOf } from '#shared/format';
import { choicesOfNames } from '../parts/choice';
import ChoiceSelect from '../parts/ChoiceSelect.vue';
import FoldAway from '../parts/FoldAway.vue';
import { levelsOf } from '../settings/roles';
import SettingField from '../settings/SettingField.vue';
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';
import FilterCondition from './FilterCondition.vue';
import { isoDay } from './iso-day';

const draft = useDraft();
const table = useTable();
const conditions = computed(() => draft.analysis.filter);

/** A new condition keeps the commonest level, or everything from the least value up. */
function add(name: string): void {
  const column = table.column(name)!;
  const min = column.type === 'date' ? isoDay(column.min ?? 0) : column.min;
  const condition =
    column.type === 'category' ? { column: name, in: levelsOf(column).slice(0, 1) } : { column: name, min };
  draft.change({ filter: [...conditions.value, condition] });
}

function replace(index: number, ...replacement: Condition[]): void {
  const filter = conditions.value.toSpliced(index, 1, ...replacement);
  draft.change({ filter: filter.length ? filter : undefined });
}
</script>

<template>
  <FoldAway title="Filter" :note="conditions.length ? countOf(conditions.length, 'condition') : undefined">
    <SettingField
      label="Keep only rows where"
      mends="filter"
      hint="The report counts what each condition removes."
      group
    >
      <FilterCondition
        v-for="(condition, i) in conditions"
        :key="`${i} ${condition.column}`"
        :condition="condition"
        @change="replace(i, $event)"
        @remove="replace(i)"
      />
      <ChoiceSelect
        :choices="choicesOfNames(table.namesOf('number', 'category', 'date'))"
        :value="undefined"
        placeholder="Add a condition…"
        aria-label="Add a condition"
        @choose="add"
      />
    </SettingField>
  </FoldAway>
</template>
