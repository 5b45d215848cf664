<script setup lang="ts">
import { computed } from 'vue';
import type { ColumnType } from '#shared/table-info';
import { choicesOfNames, type Choice } from '../parts/choice';
import ChoiceSelect from '../parts/ChoiceSelect.vue';
import { useTable } from '../stores/table';
import SettingField from './SettingField.vue';

const props = defineProps<{
  label: string;
  mends: string;
  value: string | undefined;
  /** Default: any. */
  types?: ColumnType[];
  /** What choosing no column is called, where that is allowed. */
  none?: string;
  hint?: string;
}>();
const emit = defineEmits<{ choose: [name: string | undefined] }>();

const table = useTable();
const choices = computed<Choice<string | undefined>[]>(() => [
  ...(props.none ? [{ value: undefined, label: props.none }] : []),
  ...choicesOfNames(table.namesOf(...(props.types ?? []))),
]);
</script>

<template>
  <SettingField :label="label" :mends="mends" :hint="hint">
    <ChoiceSelect
      :choices="choices"
      :value="value || undefined"
      placeholder="Choose a column…"
      @choose="emit('choose', $event)"
    />
  </SettingField>
</template>
