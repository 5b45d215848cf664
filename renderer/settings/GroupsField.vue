<script setup lang="ts">
import { computed, inject, nextTick, useTemplateRef } from 'vue';
import { choicesOfNames } from '../parts/choice';
import ChoiceSelect from '../parts/ChoiceSelect.vue';
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';
import { BRIEF } from './brief';
import GroupItem from './GroupItem.vue';
import { withGroupColumn, withoutGroup } from './groups';
import SettingField from './SettingField.vue';

const draft = useDraft();
const table = useTable();
const brief = inject(BRIEF, false);
const adder = useTemplateRef<{ $el: HTMLElement }>('adder');
const list = useTemplateRef('list');

const candidates = computed(() => {
  const taken = new Set([draft.settings.target, ...draft.analysis.groups.map(({ column }) => column)]);
  return choicesOfNames(table.namesOf('category', 'number', 'date').filter((name) => !taken.has(name)));
});

function add(column: string): void {
  draft.change(withGroupColumn(draft.settings, draft.analysis, table.column(column)!));
}

/** The focus goes to whatever takes the group's place. */
async function remove(column: string, place: number): Promise<void> {
  draft.change(withoutGroup(draft.settings, draft.analysis, column));
  await nextTick();
  (list.value?.children.item(place)?.querySelector('button') ?? adder.value?.$el)?.focus();
}
</script>

<template>
  <SettingField
    label="Groups"
    mends="groups"
    group
    :hint="brief ? undefined : 'The audit checks each value of these columns, and each combination.'"
  >
    <ul v-if="draft.analysis.groups.length" ref="list" class="groups">
      <GroupItem
        v-for="(group, place) in draft.analysis.groups"
        :key="group.column"
        :group="group"
        @remove="remove(group.column, place)"
      />
    </ul>
    <ChoiceSelect
      ref="adder"
      :choices="candidates"
      :value="undefined"
      placeholder="Add a group column…"
      aria-label="Add a group column"
      @choose="add"
    />
  </SettingField>
</template>

<style scoped>
.groups {
  display: grid;
  gap: var(--space-1);
}
</style>
