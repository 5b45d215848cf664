<script setup lang="ts">
import type { RunResult } from '#shared/results/plots';
import EmptyState from '../parts/EmptyState.vue';
import type { IconName } from '../parts/icons';
import StepLayout from '../parts/StepLayout.vue';
import QuickSettings from '../settings/QuickSettings.vue';
import { TASK_FIELDS } from '../settings/task-fields';
import { useDraft } from '../stores/draft';
import { useRun } from '../stores/run';
import { runAndShow } from './actions';
import NoDraft from './NoDraft.vue';
import StaleNote from './StaleNote.vue';

defineProps<{ icon: IconName }>();
defineSlots<{ default(props: { result: RunResult }): unknown }>();

const draft = useDraft();
const run = useRun();
</script>

<template>
  <StepLayout v-if="draft.current" results-first>
    <template #settings><component :is="TASK_FIELDS[draft.settings.task]?.besideResults ?? QuickSettings" /></template>
    <template v-if="run.result">
      <StaleNote />
      <slot :result="run.result" />
    </template>
    <EmptyState v-else-if="run.running" :icon="icon" title="Running" text="The result will appear here." />
    <EmptyState v-else :icon="icon" title="No result yet" text="Run the analysis with the settings beside this.">
      <button class="primary" @click="runAndShow">Run it</button>
    </EmptyState>
  </StepLayout>
  <NoDraft v-else :icon="icon" />
</template>
