<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue';
import { countOf } from '#shared/format';
import type { Problem } from '#shared/problem';
import { type MonitoredSummary, seriesInOrder } from '#shared/wording/monitoring';
import ChoiceSelect from '../parts/ChoiceSelect.vue';
import FormField from '../parts/FormField.vue';
import PanelCard from '../parts/PanelCard.vue';
import ProblemNote from '../parts/ProblemNote.vue';
import { useApply } from '../stores/apply';

const props = defineProps<{ summary: MonitoredSummary }>();
const apply = useApply();

const from = ref('');
const problem = shallowRef<Problem>();

watch(
  () => props.summary,
  (summary) => {
    from.value = seriesInOrder(summary)[0].alarm ?? '';
    problem.value = undefined;
  },
  { immediate: true },
);

const choices = computed(() => {
  const { analysis, monitored } = props.summary;
  return monitored.periods.toReversed().map((value, back) => ({
    value,
    label: `${value} (the last ${back ? countOf(back + 1, analysis.monitor!.period) : analysis.monitor!.period})`,
  }));
});

async function save(): Promise<void> {
  problem.value = await apply.recalibrate(from.value);
}
</script>

<template>
  <PanelCard
    title="Recalibrate on the latest periods"
    hint="Look for the cause first: new thresholds don’t mend a fault in the data. The model stays as it is, and so does this calibration’s file."
  >
    <div class="row controls">
      <FormField label="Use the rows from">
        <ChoiceSelect :choices="choices" :value="from" @choose="from = $event" />
      </FormField>
      <button @click="save">Save as a new calibration…</button>
    </div>
    <ProblemNote v-if="problem" :problem="{ ...problem, fixes: [] }" />
  </PanelCard>
</template>

<style scoped>
.controls {
  align-items: end;
}
</style>
