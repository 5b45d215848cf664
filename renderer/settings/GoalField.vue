<script setup lang="ts">
import { computed, inject } from 'vue';
import { formatValue } from '#shared/format';
import { PERCENTAGE } from '../parts/number-range';
import { useDraft } from '../stores/draft';
import { BRIEF } from './brief';
import NumberField from './NumberField.vue';

const draft = useDraft();
const brief = inject(BRIEF, false);

const outliers = computed(() => draft.settings.task === 'outliers');
const label = computed(() => {
  if (!outliers.value) return 'Target coverage';
  return draft.analysis.method.control === 'fdr' ? 'False-discovery limit' : 'False-alarm limit';
});
const hint = computed(() => {
  const meaning = outliers.value ? 'A lower limit flags fewer rows' : 'How often the answer should hold the true value';
  return `${meaning} (α = ${formatValue(draft.analysis.alpha)}).`;
});

/** Turns α into the goal, and the goal into α. */
function turned(share: number): number {
  return outliers.value ? share : Number((1 - share).toFixed(12));
}
</script>

<template>
  <NumberField
    :label="label"
    mends="alpha"
    percent
    :value="turned(draft.analysis.alpha)"
    :range="PERCENTAGE"
    :placeholder="outliers ? '10' : '90'"
    :hint="brief ? undefined : hint"
    @enter="draft.change({ alpha: $event && turned($event) })"
  />
</template>
