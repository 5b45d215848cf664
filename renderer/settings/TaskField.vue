<script setup lang="ts">
import type { TaskName } from '#shared/analysis/schema';
import { CHOICES } from '#shared/wording/choices';
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';
import ChoiceField from './ChoiceField.vue';
import { choose } from './choose';
import { withTask } from './roles';

const draft = useDraft();
const table = useTable();

function chooseTask(task: TaskName): void {
  choose(withTask(draft.settings, task, table.column(draft.settings.target)));
}
</script>

<template>
  <ChoiceField label="Task" mends="task" :wording="CHOICES.task" :value="draft.settings.task" @choose="chooseTask" />
</template>
