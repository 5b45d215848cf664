<script setup lang="ts">
import { computed } from 'vue';
import { outputColumns } from '#shared/analysis/roles';
import { countOf, formatList, formatName } from '#shared/format';
import { featuresOf } from '../settings/roles';
import SettingField from '../settings/SettingField.vue';
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';

const draft = useDraft();
const table = useTable();

const sentence = computed(() => {
  const outputs = outputColumns(draft.analysis).map((name) => formatName(name, 30));
  if (outputs.length) return `Taken from the file: ${formatList(outputs, 3)}.`;
  const features = countOf(featuresOf(draft.settings, table.columns).length, 'feature');
  return `Equicover fits its own, from ${features}. If the file holds another model’s output, give that column its role.`;
});
</script>

<template>
  <SettingField label="Model" mends="features" group :hint="sentence" />
</template>
