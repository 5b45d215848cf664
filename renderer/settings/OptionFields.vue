<script setup lang="ts">
import { computed } from 'vue';
import type { Field } from '#shared/specs/option';
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';
import { choose } from './choose';
import OptionField from './OptionField.vue';
import { type Holder, keyOf, rangeOf, shownFields, tuned, valuesOf } from './options';
import { withoutRole } from './roles';

/** With `main`, the options that stand beside their choice; without, the others; or `only` those named. */
const props = defineProps<{ of: Holder; main?: boolean; only?: string[] }>();

const draft = useDraft();
const table = useTable();

/** Neighbouring numbers share a row, three at most, and the boxes to tick come last. */
const rows = computed(() => {
  const fields = shownFields(draft.settings, props.of).filter(
    ({ key, main = false }) => props.only?.includes(key) ?? main === props.main,
  );
  const found: { layout?: string; fields: Field[] }[] = [];
  for (const field of fields.filter(({ ticked }) => !ticked)) {
    const layout = rangeOf(field) && 'fields';
    const last = found.at(-1);
    if (layout && last?.layout && last.fields.length < 3) last.fields.push(field);
    else found.push({ layout, fields: [field] });
  }
  return [...found, { fields: fields.filter(({ ticked }) => ticked) }].filter((row) => row.fields.length);
});

function change({ key, main, columns }: Field, value: unknown): void {
  const { settings } = draft;
  const takesColumn = main && columns && typeof value === 'string';
  choose({ ...(takesColumn && withoutRole(settings, table.columns, value)), ...tuned(settings, props.of, key, value) });
}
</script>

<template>
  <div v-for="row in rows" :key="row.fields[0].key" :class="row.layout">
    <OptionField
      v-for="field in row.fields"
      :key="field.key"
      :field="field"
      :value="valuesOf(draft.analysis, of)[field.key]"
      :parent="keyOf(of)"
      @change="change(field, $event)"
    />
  </div>
</template>
