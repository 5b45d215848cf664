<script setup lang="ts">
import { computed, ref, watchEffect } from 'vue';
import { foldLabel } from '#shared/names';
import { setupOf } from '#shared/specs/catalogue';
import { type Field, fieldsOf } from '#shared/specs/option';
import type { Values } from '#shared/specs/spec';
import CheckBox from '../parts/CheckBox.vue';
import CheckList from '../parts/CheckList.vue';
import { choicesOfNames } from '../parts/choice';
import ChoiceSelect from '../parts/ChoiceSelect.vue';
import { POSITIVE } from '../parts/number-range';
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';
import ChoiceField from './ChoiceField.vue';
import { choicesOf } from './choose';
import ColumnField from './ColumnField.vue';
import NumberField from './NumberField.vue';
import { rangeOf } from './options';
import { isRanked, reasonAgainst } from './precedence';
import { levelsOf } from './roles';
import SettingField from './SettingField.vue';
import ValuesField from './ValuesField.vue';

/** `parent` is the dotted path of the object that holds the option. `levels` are by default the target's. */
const props = defineProps<{ field: Field; value: unknown; parent?: string; nested?: boolean; levels?: string[] }>();
const emit = defineEmits<{ change: [value: unknown] }>();

const draft = useDraft();
const table = useTable();
const setup = computed(() => setupOf(draft.analysis));
const path = computed(() => [props.parent, props.field.key].filter(Boolean).join('.'));
const named = computed(() => {
  const { label, main } = props.field;
  // A problem with the whole parent shows here, unless the parent has a control of its own.
  return { label, mends: props.parent && (main || props.nested) ? `${path.value} ${props.parent}` : path.value };
});
const absent = computed(() => {
  const { absent } = props.field;
  return typeof absent === 'function' ? absent(setup.value) : absent;
});
const range = computed(() => rangeOf(props.field));
const hint = computed(() => props.field.hintFor?.(setup.value) ?? props.field.hint);
const inner = computed(() => fieldsOf(props.field.inner).filter(({ shown }) => shown?.(setup.value) ?? true));
/** Leaving it empty is a choice of its own, unless that stands for one of the others. */
const empty = computed(() =>
  absent.value && !props.field.choices?.[absent.value] ? [{ value: undefined, label: absent.value }] : [],
);
const target = computed(() => table.column(draft.settings.target));
const offeredLevels = computed(() => props.levels ?? levelsOf(target.value));
const level = computed(() => {
  const given = typeof props.value === 'object' ? JSON.stringify(props.value) : props.value?.toString();
  return given && (offeredLevels.value.find((each) => foldLabel(each) === foldLabel(given)) ?? given);
});
const weightLabels = computed(() => props.field.weights?.(setup.value) ?? []);
const weights = computed(() => weightLabels.value.map((_, i) => (props.value as number[] | undefined)?.[i] ?? 1));

/** Ticked columns are held here while they are too few to be a setting. */
const ticks = ref<string[]>([]);
watchEffect(() => Array.isArray(props.value) && (ticks.value = props.value));

function whyNot(value: unknown): string | undefined {
  return isRanked(path.value) ? reasonAgainst(draft.settings, path.value, value as never) : undefined;
}

function tickColumns(columns: string[]): void {
  ticks.value = columns;
  emit('change', props.field.schema.safeParse(columns).data);
}

function tick(on: boolean): void {
  const { ticked, schema } = props.field;
  const isOnByDefault = schema.safeParse(undefined).data === true;
  emit('change', on === isOnByDefault ? undefined : on && ticked);
}

function changeInner(key: string, value: unknown): void {
  const values = { ...(props.value as Values), [key]: value };
  emit('change', Object.values(values).some((each) => each !== undefined) ? values : undefined);
}
</script>

<template>
  <NumberField
    v-if="range"
    v-bind="named"
    :hint="hint"
    :percent="field.percent"
    :placeholder="absent"
    :range="range"
    :value="value as number"
    :why-not="whyNot(value ?? 1)"
    @enter="emit('change', $event)"
  />
  <CheckBox
    v-else-if="field.ticked"
    :label="field.label"
    :hint="field.hint"
    :checked="value === field.ticked"
    @toggle="tick"
  />
  <ChoiceField
    v-else-if="field.choices"
    v-bind="named"
    :wording="field.choices"
    :choices="
      [...empty, ...choicesOf(field.choices).map((choice) => ({ ...choice, whyNot: whyNot(choice.value) }))] as never
    "
    :value="value as string"
    @choose="emit('change', $event)"
  />
  <ColumnField
    v-else-if="field.columns && field.schema.safeParse('name').success"
    v-bind="named"
    :hint="field.hint"
    :none="absent"
    :types="field.columns"
    :value="value as string"
    @choose="emit('change', $event)"
  />
  <SettingField v-else-if="field.columns" v-bind="named" :hint="field.hint" group>
    <CheckList
      :names="table.namesOf(...field.columns).filter((name) => name !== draft.settings.target)"
      :checked="ticks"
      @change="tickColumns"
    />
  </SettingField>
  <ValuesField
    v-else-if="field.several"
    v-bind="named"
    :column="target"
    :value="value as never"
    @change="emit('change', $event)"
  />
  <SettingField v-else-if="field.level" v-bind="named" :hint="field.hint">
    <ChoiceSelect
      :choices="[...empty, ...choicesOfNames(offeredLevels)]"
      :value="level"
      @choose="emit('change', $event)"
    />
  </SettingField>
  <div v-else :class="inner.every(rangeOf) ? 'fields' : 'stack-tight'">
    <NumberField
      v-for="(label, i) in weightLabels"
      :key="i"
      :label="label"
      :mends="path"
      :value="weights[i]"
      :range="POSITIVE"
      @enter="emit('change', weights.with(i, $event ?? 1))"
    />
    <OptionField
      v-for="part in inner"
      :key="part.key"
      :field="part"
      :value="(value as Values | undefined)?.[part.key]"
      :parent="path"
      nested
      @change="changeInner(part.key, $event)"
    />
  </div>
</template>
