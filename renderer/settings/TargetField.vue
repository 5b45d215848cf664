<script setup lang="ts">
import { computed } from 'vue';
import { foldLabel } from '#shared/names';
import { choicesOfNames } from '../parts/choice';
import ChoiceSelect from '../parts/ChoiceSelect.vue';
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';
import { assignRole } from './assign';
import { choose } from './choose';
import ColumnField from './ColumnField.vue';
import { levelsOf } from './roles';
import SettingField from './SettingField.vue';

const draft = useDraft();
const table = useTable();

const outliers = computed(() => draft.settings.task === 'outliers');
const labels = computed(() => levelsOf(table.column(draft.settings.target)));
const outlierLabel = computed(() => {
  const value = draft.settings.outlierValue?.toString();
  return value && (labels.value.find((label) => foldLabel(label) === foldLabel(value)) ?? value);
});

function chooseTarget(name: string | undefined): void {
  if (name === undefined) choose({ target: undefined, outlierValue: undefined });
  else assignRole(name, 'target');
}
</script>

<template>
  <ColumnField
    :label="outliers ? 'Label column' : 'Outcome'"
    mends="target"
    :value="draft.settings.target"
    :types="['number', 'category']"
    :none="outliers ? 'None: every row is clean' : undefined"
    :hint="outliers ? 'Marks the known outliers, if there are any.' : 'The column that holds the true value.'"
    @choose="chooseTarget"
  />
  <SettingField v-if="outliers && draft.settings.target" label="Label of a known outlier" mends="outlierValue">
    <ChoiceSelect
      :choices="choicesOfNames(labels)"
      :value="outlierLabel"
      @choose="draft.change({ outlierValue: $event })"
    />
  </SettingField>
</template>
