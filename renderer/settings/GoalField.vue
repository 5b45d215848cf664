<script setup lang="ts">
import { computed, inject } from 'vue';
import { formatValue } from '#shared/format';
import { setupOf } from '#shared/specs/catalogue';
import { PERCENTAGE } from '../parts/number-range';
import { useDraft } from '../stores/draft';
import { BRIEF } from './brief';
import NumberField from './NumberField.vue';

const draft = useDraft();
const brief = inject(BRIEF, false);

const goal = computed(() => draft.task.goal(setupOf(draft.analysis)));

/** Turns α into the goal, and the goal into α. */
function turned(share: number): number {
  return goal.value.complement ? Number((1 - share).toFixed(12)) : share;
}
</script>

<template>
  <NumberField
    :label="goal.label"
    mends="alpha"
    percent
    :value="turned(draft.analysis.alpha)"
    :range="PERCENTAGE"
    :placeholder="goal.complement ? '90' : '10'"
    :hint="brief ? undefined : `${goal.hint} (α = ${formatValue(draft.analysis.alpha)}).`"
    @enter="draft.change({ alpha: $event && turned($event) })"
  />
</template>
