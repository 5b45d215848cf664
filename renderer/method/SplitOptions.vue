<script setup lang="ts">
import { computed } from 'vue';
import type { Split } from '#shared/analysis/schema';
import { CHOICES } from '#shared/wording/choices';
import FoldAway from '../parts/FoldAway.vue';
import ChoiceField from '../settings/ChoiceField.vue';
import { choicesOf, choose } from '../settings/choose';
import OptionFields from '../settings/OptionFields.vue';
import { startingOptions } from '../settings/options';
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';

const draft = useDraft();
const table = useTable();
const split = computed(() => draft.analysis.split);

const choices = computed(() =>
  choicesOf(CHOICES.split).map((choice) => ({
    ...choice,
    whyNot: startingOptions(CHOICES.split[choice.value], table.columns) ? undefined : 'The file has no such column.',
  })),
);
const note = computed(() =>
  [CHOICES.split[split.value.kind].label, split.value.unit && 'by patient'].filter(Boolean).join(', '),
);

function chooseKind(kind: Split['kind']): void {
  choose({ split: { kind, unit: split.value.unit, ...startingOptions(CHOICES.split[kind], table.columns) } as Split });
}
</script>

<template>
  <FoldAway title="Split of the rows" :note="note">
    <ChoiceField
      label="Split"
      mends="split"
      :wording="CHOICES.split"
      :choices="choices"
      :value="split.kind"
      @choose="chooseKind"
    />
    <OptionFields of="split" />
    <OptionFields :of="['seed']" />
  </FoldAway>
</template>
