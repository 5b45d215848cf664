<script setup lang="ts">
import { computed } from 'vue';
import type { Difficulty } from '#shared/analysis/difficulty';
import { reservedColumns } from '#shared/analysis/roles';
import { neededColumn } from '#shared/specs/option';
import { CHOICES } from '#shared/wording/choices';
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';
import ChoiceField from './ChoiceField.vue';
import { choose, offered } from './choose';
import OptionFields from './OptionFields.vue';
import { startingOptions } from './options';

const draft = useDraft();
const table = useTable();

const spare = computed(() => {
  const reserved = reservedColumns(draft.analysis);
  return table.columns.filter(({ name, idLike }) => !idLike && !reserved.includes(name));
});

function difficultyOf(kind: Difficulty['kind']): Difficulty {
  return { kind, ...startingOptions(CHOICES.u[kind], spare.value) } as Difficulty;
}

const choices = computed(() =>
  offered(CHOICES.u, 'u', difficultyOf).map((choice) => {
    const possible = choice.value === draft.analysis.u.kind || startingOptions(CHOICES.u[choice.value], spare.value);
    return possible ? choice : { ...choice, whyNot: 'The file has no spare column of numbers.' };
  }),
);
</script>

<template>
  <template v-if="draft.task.difficulty">
    <ChoiceField
      label="Difficulty (u)"
      :mends="neededColumn(CHOICES.u[draft.analysis.u.kind]) ? 'u.kind' : 'u'"
      :wording="CHOICES.u"
      :choices="choices"
      :value="draft.analysis.u.kind"
      @choose="choose({ u: difficultyOf($event) })"
    />
    <OptionFields of="u" main />
  </template>
</template>
