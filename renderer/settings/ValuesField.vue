<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { foldLabel } from '#shared/names';
import type { ColumnInfo } from '#shared/table-info';
import CheckList from '../parts/CheckList.vue';
import ChoiceSelect from '../parts/ChoiceSelect.vue';
import { type Choice, choicesOfNames } from '../parts/choice';
import FormField from '../parts/FormField.vue';
import NumberInput from '../parts/NumberInput.vue';
import { levelsOf } from './roles';
import SettingField from './SettingField.vue';

type Label = string | number | boolean;
type Range = { min?: number; max?: number };

/** Picks one of a column's values, several of them, or a range of its numbers. */
const props = defineProps<{
  label: string;
  mends: string;
  column: ColumnInfo | undefined;
  value: Label | Label[] | Range | undefined;
  placeholder?: string;
}>();
const emit = defineEmits<{ change: [value: string | string[] | Range | undefined] }>();

const SEVERAL = Symbol('several');
const RANGE = Symbol('range');
type Way = typeof SEVERAL | typeof RANGE;
const ENDS = [
  ['min', 'At least'],
  ['max', 'At most'],
] as const;

const levels = computed(() => levelsOf(props.column));
const range = computed(() =>
  typeof props.value === 'object' && !Array.isArray(props.value) ? props.value : undefined,
);
const named = computed(() =>
  (range.value ? [] : [props.value ?? []].flat())
    .map(String)
    .map((given) => levels.value.find((level) => foldLabel(level) === foldLabel(given)) ?? given),
);

/** The way that the user chose, which is held here until it has a value. */
const pending = ref<Way>();
watch(
  () => props.column?.name,
  () => (pending.value = undefined),
);
const way = computed(() => {
  if (props.value === undefined) return levels.value.length || props.column?.type !== 'number' ? pending.value : RANGE;
  return range.value ? RANGE : Array.isArray(props.value) ? SEVERAL : undefined;
});

const choices = computed<Choice<string | symbol>[]>(() => [
  ...choicesOfNames(levels.value),
  ...(levels.value.length > 2 || way.value === SEVERAL ? [{ value: SEVERAL, label: 'Any of several values' }] : []),
  ...((props.column?.type === 'number' && props.column.distinct > 2) || way.value === RANGE
    ? [{ value: RANGE, label: 'A number in a range' }]
    : []),
]);

function chooseWay(chosen: string | symbol): void {
  pending.value = typeof chosen === 'string' ? undefined : (chosen as Way);
  if (typeof chosen === 'string') emit('change', chosen);
  else tick(chosen === SEVERAL ? named.value : []);
}

function tick(values: string[]): void {
  emit('change', values.length ? values : undefined);
}

function enterEnd(end: keyof Range, value: number | undefined): void {
  const next = { ...range.value, [end]: value };
  pending.value = RANGE;
  emit('change', next.min === undefined && next.max === undefined ? undefined : next);
}
</script>

<template>
  <div class="stack-tight">
    <SettingField :label="label" :mends="mends">
      <ChoiceSelect :choices="choices" :value="way ?? named[0]" :placeholder="placeholder" @choose="chooseWay" />
    </SettingField>
    <CheckList
      v-if="way === SEVERAL"
      role="group"
      :aria-label="label"
      :names="levels"
      :checked="named"
      @change="tick"
    />
    <div v-else-if="way === RANGE" class="ends">
      <FormField v-for="[end, words] in ENDS" :key="end" :label="words">
        <NumberInput :value="range?.[end]" placeholder="Any" @enter="enterEnd(end, $event)" />
      </FormField>
    </div>
  </div>
</template>

<style scoped>
.ends {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: var(--space-3);
}
</style>
