<script setup lang="ts">
import { computed, provide, useId } from 'vue';
import { FIELD } from './field';

const props = defineProps<{
  label: string;
  hint?: string;
  /** It holds several controls, each with a name of its own. */
  group?: boolean;
  invalid?: boolean;
}>();

const id = useId();
provide(
  FIELD,
  computed(() => (props.group ? {} : { id, 'aria-describedby': `${id}-notes`, 'aria-invalid': props.invalid })),
);
</script>

<template>
  <div class="field" :role="group ? 'group' : undefined" :aria-labelledby="group ? `${id}-label` : undefined">
    <span v-if="group" :id="`${id}-label`" class="label">{{ label }}</span>
    <label v-else :for="id" class="label">{{ label }}</label>
    <slot />
    <div :id="`${id}-notes`" class="notes">
      <p v-if="hint" class="hint">{{ hint }}</p>
      <slot name="notes" />
    </div>
  </div>
</template>

<style scoped>
.field,
.notes {
  display: flex;
  flex-direction: column;
  gap: var(--space-1);
}

.notes:empty {
  display: none;
}

.label {
  font-weight: 600;
}
</style>
