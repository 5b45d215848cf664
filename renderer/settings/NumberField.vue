<script setup lang="ts">
import { computed } from 'vue';
import type { NumberRange } from '../parts/number-range';
import NumberInput from '../parts/NumberInput.vue';
import { inScreenWords } from '../parts/screen-words';
import SettingField from './SettingField.vue';

const props = defineProps<{
  label: string;
  mends: string;
  value: number | undefined;
  /** Of what is typed, so in per cent when `percent` is set. */
  range?: NumberRange;
  /** The value is a share, shown in per cent. */
  percent?: boolean;
  hint?: string;
  placeholder?: string;
  /** Why it can't be set. */
  whyNot?: string;
}>();
const emit = defineEmits<{ enter: [value: number | undefined] }>();

function scaled(value: number | undefined, factor: number): number | undefined {
  return value === undefined || !props.percent ? value : Number((value * factor).toPrecision(12));
}

const shown = computed(() => scaled(props.value, 100));
</script>

<template>
  <SettingField :label="label" :mends="mends" :hint="whyNot ? `Not available: ${inScreenWords(whyNot)}` : hint">
    <NumberInput
      :value="shown"
      :range="range"
      :unit="percent ? '%' : undefined"
      :placeholder="placeholder"
      :disabled="!!whyNot && value === undefined"
      @enter="emit('enter', scaled($event, 0.01))"
    />
  </SettingField>
</template>
