<script setup lang="ts">
import { computed } from 'vue';
import CheckList from '../parts/CheckList.vue';
import FoldAway from '../parts/FoldAway.vue';
import { changedNote } from '../settings/choose';
import OptionFields from '../settings/OptionFields.vue';
import SettingField from '../settings/SettingField.vue';
import { useDraft } from '../stores/draft';

const draft = useDraft();
const columns = computed(() => draft.analysis.groups.map(({ column }) => column));

function balanceOn(checked: string[]): void {
  const kept = columns.value.filter((column) => checked.includes(column));
  draft.change({ balanceOn: kept.length === columns.value.length ? undefined : kept });
}
</script>

<template>
  <FoldAway
    title="Thresholds and small groups"
    :note="
      changedNote(
        draft.settings.balanceOn,
        draft.settings.smallGroups,
        draft.settings.minLevelRows,
        draft.settings.calibrationConfidence,
      )
    "
  >
    <SettingField
      v-if="columns.length"
      label="Group columns that set thresholds"
      mends="balanceOn"
      hint="The others are audited only. To keep one out of everyone’s answer, also mark it Not used under Data."
      group
    >
      <CheckList :names="columns" :checked="draft.analysis.balanceOn" @change="balanceOn" />
    </SettingField>
    <OptionFields :of="['smallGroups', 'minLevelRows', 'calibrationConfidence']" />
  </FoldAway>
</template>
