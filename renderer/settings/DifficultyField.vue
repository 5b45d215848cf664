<script setup lang="ts">
import { computed } from 'vue';
import type { Difficulty } from '#shared/analysis/difficulty';
import { reservedColumns } from '#shared/analysis/roles';
import type { Settings } from '#shared/analysis/schema';
import { CHOICES } from '#shared/wording/choices';
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';
import { assignRole } from './assign';
import ChoiceField from './ChoiceField.vue';
import { choose, offered } from './choose';
import ColumnField from './ColumnField.vue';

const SPREAD_NAME = /(^|[^a-z])(u|sd|se|std|stdev|sigma|error|uncertainty|spread)([^a-z]|$)/i;

const draft = useDraft();
const table = useTable();

const likeliestColumn = computed(() => {
  const reserved = reservedColumns(draft.analysis);
  const free = table.columns.filter(
    ({ name, type, idLike }) => type === 'number' && !idLike && !reserved.includes(name),
  );
  return (free.find(({ name }) => SPREAD_NAME.test(name)) ?? free.findLast(({ min }) => min! > 0) ?? free.at(0))?.name;
});

function difficultyOf(kind: Difficulty['kind']): Settings['u'] {
  return kind === 'column' ? { kind, column: likeliestColumn.value ?? '' } : { kind };
}

const choices = computed(() =>
  offered(CHOICES.u, 'u', difficultyOf).map((choice) => {
    const noColumn = choice.value === 'column' && draft.analysis.u.kind !== 'column' && !likeliestColumn.value;
    return noColumn ? { ...choice, whyNot: 'The file has no spare column of numbers.' } : choice;
  }),
);
</script>

<template>
  <template v-if="draft.settings.task !== 'outliers'">
    <ChoiceField
      label="Difficulty (u)"
      mends="u"
      :wording="CHOICES.u"
      :choices="choices"
      :value="draft.analysis.u.kind"
      @choose="choose({ u: difficultyOf($event) })"
    />
    <ColumnField
      v-if="draft.analysis.u.kind === 'column'"
      label="Column that holds u"
      mends="u.column"
      :types="['number']"
      :value="draft.analysis.u.column"
      @choose="assignRole($event!, 'u')"
    />
  </template>
</template>
