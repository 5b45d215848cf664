<script setup lang="ts">
import { ref, watch } from 'vue';
import { useField } from './field';
import { describeRange, isInRange, type NumberRange } from './number-range';

defineOptions({ inheritAttrs: false });
const props = defineProps<{ value: number | undefined; range?: NumberRange; unit?: string }>();
/** An empty box enters undefined. */
const emit = defineEmits<{ enter: [value: number | undefined] }>();

const field = useField();
const text = ref('');
const refused = ref(false);

watch(
  () => props.value,
  (value) => {
    text.value = String(value ?? '');
    refused.value = false;
  },
  { immediate: true },
);

function enter(event: Event): void {
  const input = event.target as HTMLInputElement;
  const value = input.value === '' ? undefined : input.valueAsNumber;
  refused.value = input.validity.badInput || (value !== undefined && !isInRange(value, props.range));
  if (!refused.value) emit('enter', value);
}
</script>

<template>
  <div>
    <div class="line">
      <input
        type="number"
        step="any"
        v-bind="{ ...field, ...$attrs }"
        :value="text"
        :aria-invalid="refused || field['aria-invalid']"
        @input="text = ($event.target as HTMLInputElement).value"
        @change="enter"
      />
      <span v-if="unit" class="unit muted">{{ unit }}</span>
    </div>
    <p v-if="refused" class="refusal" role="alert">Enter {{ describeRange(range) }}. Nothing was changed.</p>
  </div>
</template>

<style scoped>
input {
  max-width: 140px;
}

.unit {
  flex: none;
}
</style>
