<script setup lang="ts">
import { computed, onUnmounted, useId, useTemplateRef, watch, watchEffect } from 'vue';
import { applyFix } from '../frame/actions';
import FormField from '../parts/FormField.vue';
import ProblemNote from '../parts/ProblemNote.vue';
import { useProblems } from '../stores/problems';

/** `mends` names the analysis keys, parted by spaces, whose problems show here. */
const props = defineProps<{ label: string; mends: string; hint?: string; group?: boolean }>();

const problems = useProblems();
const id = useId();
const field = useTemplateRef('field');
const own = computed(() => problems.at(id));

watchEffect(() => problems.fields.set(id, props.mends.split(' ')));
onUnmounted(() => problems.fields.delete(id));

watch(
  [() => own.value[0]?.message, field],
  ([message]) => {
    const element: HTMLElement | undefined = field.value?.$el;
    if (!message || !element) return;
    element.closest('details')?.setAttribute('open', '');
    element.scrollIntoView({ block: 'nearest' });
  },
  { flush: 'post' },
);
</script>

<template>
  <FormField ref="field" :label="label" :hint="hint" :group="group" :invalid="own.length > 0">
    <slot />
    <template #notes>
      <slot name="notes" />
      <ProblemNote
        v-for="problem in own"
        :key="problem.message"
        :problem="problem"
        :tone="problem.code === 'incomplete' ? 'warning' : 'problem'"
        @fix="applyFix"
      />
    </template>
  </FormField>
</template>
