<script setup lang="ts">
import { computed, useId } from 'vue';
import { formatName, formatPlainNumber } from '#shared/format';
import type { PersonField } from '#shared/results/person';
import { choicesOfNames } from '../parts/choice';
import ChoiceSelect from '../parts/ChoiceSelect.vue';

/** Stands for any level that the calibration never met: all get the same answer. */
const OTHER = '(another value)';

const props = defineProps<{ field: PersonField; refusal?: string; far: boolean }>();
const text = defineModel<string>({ required: true });
const id = useId();

const choices = computed(() => [
  { value: '', label: 'Unknown' },
  ...choicesOfNames(props.field.levels ?? []),
  ...(props.field.type === 'category' ? [{ value: OTHER, label: 'None of these' }] : []),
]);
const hint = computed(() => {
  const { usual, type, required } = props.field;
  const [low, high] = usual?.map((end) => formatPlainNumber(end)) ?? [];
  return [required && 'Needed.', usual && type === 'number' && `Usually ${low} to ${high}`].filter(Boolean).join(' ');
});
const control = computed(() => ({ id, 'aria-describedby': `${id}-note`, 'aria-invalid': !!props.refusal }));
</script>

<template>
  <div class="input">
    <label :for="id" class="name" :title="field.name">{{ formatName(field.name, 200) }}</label>
    <ChoiceSelect v-if="field.levels" v-bind="control" :choices="choices" :value="text" @choose="text = $event" />
    <input v-else-if="field.type === 'date'" v-model="text" v-bind="control" type="date" />
    <input v-else v-model="text" v-bind="control" type="text" inputmode="decimal" autocomplete="off" />
    <div :id="`${id}-note`">
      <p v-if="refusal" class="refusal">{{ refusal }}</p>
      <p v-else-if="far" class="refusal">Far outside anything seen. Check the units and the typing.</p>
      <p v-if="hint" class="hint">{{ hint }}</p>
    </div>
  </div>
</template>

<style scoped>
.input {
  display: flex;
  min-width: 0;
  flex-direction: column;
  gap: 2px;
}

label {
  font-weight: 600;
}

input {
  width: 100%;
}
</style>
