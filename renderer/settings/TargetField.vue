<script setup lang="ts">
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';
import { assignRole } from './assign';
import { choose } from './choose';
import ColumnField from './ColumnField.vue';
import OptionFields from './OptionFields.vue';
import { withoutRole } from './roles';

const draft = useDraft();
const table = useTable();

function chooseTarget(name: string | undefined): void {
  if (name === undefined) choose(withoutRole(draft.settings, table.columns, draft.settings.target ?? ''));
  else assignRole(name, 'target');
}
</script>

<template>
  <ColumnField
    :label="draft.task.target.label"
    mends="target"
    :value="draft.settings.target"
    :types="['number', 'category']"
    :none="draft.task.target.none"
    :hint="draft.task.target.hint"
    @choose="chooseTarget"
  />
  <OptionFields of="task" main />
</template>
