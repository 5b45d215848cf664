<script setup lang="ts">
import { computed } from 'vue';
import type { Monitor } from '#shared/analysis/monitor';
import { PERIODS } from '#shared/calendar';
import { capitalised } from '#shared/wording/terms';
import { choicesOfNames } from '../parts/choice';
import ChoiceSelect from '../parts/ChoiceSelect.vue';
import FormField from '../parts/FormField.vue';

const props = defineProps<{ value: Monitor | undefined; dateColumns: string[] }>();
const emit = defineEmits<{ choose: [monitor: Monitor | undefined] }>();

const PERIOD_CHOICES = PERIODS.map((value) => ({ value, label: capitalised(value) }));
const columns = computed(() => [{ value: undefined, label: 'Off' }, ...choicesOfNames(props.dateColumns)]);

function chooseColumn(column: string | undefined): void {
  emit('choose', column === undefined ? undefined : { column, period: props.value?.period ?? 'month' });
}
</script>

<template>
  <FormField label="Monitor by date" :hint="value ? undefined : 'Follows each group over time, with an alarm.'">
    <ChoiceSelect :choices="columns" :value="value?.column" @choose="chooseColumn" />
  </FormField>
  <FormField v-if="value" label="Period">
    <ChoiceSelect
      :choices="PERIOD_CHOICES"
      :value="value.period"
      @choose="emit('choose', { ...value, period: $event })"
    />
  </FormField>
</template>
