<script setup lang="ts">
import { computed } from 'vue';
import { CHOICES } from '#shared/wording/choices';
import CheckList from '../parts/CheckList.vue';
import FoldAway from '../parts/FoldAway.vue';
import { PERCENTAGE } from '../parts/number-range';
import ChoiceField from '../settings/ChoiceField.vue';
import { changedNote, choose, offered } from '../settings/choose';
import NumberField from '../settings/NumberField.vue';
import { reasonAgainst } from '../settings/precedence';
import SettingField from '../settings/SettingField.vue';
import { useDraft } from '../stores/draft';

const draft = useDraft();
const columns = computed(() => draft.analysis.groups.map(({ column }) => column));
const smallGroups = computed(() => offered(CHOICES.smallGroups, 'smallGroups', (rule) => rule));

function balanceOn(checked: string[]): void {
  const kept = columns.value.filter((column) => checked.includes(column));
  draft.change({ balanceOn: kept.length === columns.value.length ? undefined : kept });
}
</script>

<template>
  <FoldAway
    title="Thresholds and small groups"
    :note="changedNote(draft.settings.balanceOn, draft.settings.smallGroups, draft.settings.calibrationConfidence)"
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
    <ChoiceField
      label="Small groups"
      mends="smallGroups"
      :wording="CHOICES.smallGroups"
      :choices="smallGroups"
      :value="draft.analysis.smallGroups"
      @choose="choose({ smallGroups: $event })"
    />
    <NumberField
      label="Calibration confidence"
      mends="calibrationConfidence"
      hint="The usual guarantee is an average over calibration samples. This sets how sure you are that yours meets it, and costs width."
      percent
      placeholder="Off"
      :value="draft.settings.calibrationConfidence"
      :range="PERCENTAGE"
      :why-not="reasonAgainst(draft.settings, 'calibrationConfidence', 0.9)"
      @enter="draft.change({ calibrationConfidence: $event })"
    />
  </FoldAway>
</template>
