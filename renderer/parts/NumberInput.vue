<script setup lang="ts">
import { ref, watch } from 'vue';
import { readTypedNumber, writeTypedNumber, type Typed } from '#shared/typed-number';
import { useTable } from '../stores/table';
import { useField } from './field';
import { describeRange, isInRange, type NumberRange } from './number-range';

defineOptions({ inheritAttrs: false });
const props = defineProps<{ value: number | undefined; range?: NumberRange; unit?: string }>();
/** An empty box enters undefined. */
const emit = defineEmits<{ enter: [value: number | undefined] }>();

const field = useField();
const table = useTable();
const text = ref('');
const refusal = ref<string>();

function show(value: number | undefined): void {
  text.value = value === undefined ? '' : writeTypedNumber(value, table.decimal);
  refusal.value = undefined;
}

watch(() => props.value, show, { immediate: true });

function read(typed: string): Typed<number | undefined> {
  if (!typed) return { value: undefined };
  const { unit, range } = props;
  const bare = unit && typed.endsWith(unit) ? typed.slice(0, -unit.length) : typed;
  const reading = readTypedNumber(bare, table.decimal, range?.whole);
  const fits = reading.value === undefined || isInRange(reading.value, range);
  return fits ? reading : { refusal: `Enter ${describeRange(range)}.` };
}

function enter(): void {
  const reading = read(text.value.trim());
  refusal.value = reading.refusal;
  if (reading.refusal) return;
  show(reading.value);
  emit('enter', reading.value);
}
</script>

<template>
  <div>
    <div class="line">
      <!-- Not type="number", which drops a typed comma and so turns 40,5 into 405. -->
      <input
        v-model="text"
        type="text"
        inputmode="decimal"
        v-bind="{ ...field, ...$attrs }"
        :aria-invalid="!!refusal || field['aria-invalid']"
        @change="enter"
      />
      <span v-if="unit" class="unit muted">{{ unit }}</span>
    </div>
    <p v-if="refusal" class="refusal" role="alert">{{ refusal }} Nothing was changed.</p>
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
