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

const spare = computed(() => {
  const reserved = reservedColumns(draft.analysis);
  return table.columns.filter(({ name, type, idLike }) => type === 'number' && !idLike && !reserved.includes(name));
});

/** A column that holds u is no feature, so only one that is named like a spread is taken unasked. */
function difficultyOf(kind: Difficulty['kind']): Settings['u'] {
  if (kind !== 'column') return { kind };
  return { kind, column: spare.value.find(({ name }) => SPREAD_NAME.test(name))?.name ?? '' };
}

const choices = computed(() =>
  offered(CHOICES.u, 'u', difficultyOf).map((choice) => {
    const noColumn = choice.value === 'column' && draft.analysis.u.kind !== 'column' && !spare.value.length;
    return noColumn ? { ...choice, whyNot: 'The file has no spare column of numbers.' } : choice;
  }),
);
</script>

<template>
  <template v-if="draft.settings.task !== 'outliers'">
    <ChoiceField
      label="Difficulty (u)"
      :mends="draft.analysis.u.kind === 'column' ? 'u.kind' : 'u'"
      :wording="CHOICES.u"
      :choices="choices"
      :value="draft.analysis.u.kind"
      @choose="choose({ u: difficultyOf($event) })"
    />
    <ColumnField
      v-if="draft.analysis.u.kind === 'column'"
      label="Column that holds u"
      mends="u"
      :types="['number']"
      :value="draft.analysis.u.column"
      @choose="assignRole($event!, 'u')"
    />
  </template>
</template>
