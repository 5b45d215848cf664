<script setup lang="ts">
import { ref, shallowRef, watch } from 'vue';
import type { ReportOptions } from '#shared/analysis/schema';
import type { Problem } from '#shared/problem';
import type { RunResult } from '#shared/results/plots';
import type { ResultSource } from '#shared/session';
import ProblemNote from '../parts/ProblemNote.vue';
import { canonical } from '../stores/fingerprint';
import { problemToShow } from '../stores/messages';
import { useWork } from '../stores/work';

const props = defineProps<{ of: ResultSource; result: RunResult; report: ReportOptions }>();
const html = ref('');
const problem = shallowRef<Problem>();

watch(
  [() => props.result, () => canonical(props.report)],
  async (_now, _before, onCleanup) => {
    let wanted = true;
    onCleanup(() => (wanted = false));
    const outcome = await useWork().perform('Writing the report', 'reportHtml', { of: props.of, report: props.report });
    if (!wanted) return;
    problem.value = problemToShow(outcome);
    html.value = outcome.ok ? outcome.value : '';
  },
  { immediate: true },
);
</script>

<template>
  <ProblemNote v-if="problem" :problem="{ ...problem, fixes: [] }" />
  <iframe v-else-if="html" title="Preview of the report" sandbox="" :srcdoc="html" />
</template>

<style scoped>
iframe {
  flex: 1 0 300px;
  width: 100%;
  border: 1px solid var(--line);
  border-radius: var(--radius-large);
  background: white;
  color-scheme: light;
}
</style>
