<script setup lang="ts">
import { computed, defineAsyncComponent, ref, shallowRef, watch } from 'vue';
import { countOf } from '#shared/format';
import type { Problem } from '#shared/problem';
import type { RowQuery, RowSource } from '#shared/results/rows';
import type { Summary } from '#shared/results/summary';
import { groupShortener } from '#shared/short-names';
import { shortlist } from '#shared/shortlist';
import { viewOf } from '#shared/tasks/views';
import { leastCovered } from '#shared/wording/audit-rows';
import { capitalised, hasAudit, termsFor } from '#shared/wording/terms';
import CheckBox from '../parts/CheckBox.vue';
import type { Choice } from '../parts/choice';
import ChoiceSelect from '../parts/ChoiceSelect.vue';
import ProblemNote from '../parts/ProblemNote.vue';
import RowDetail from './RowDetail.vue';

// AG Grid is large, and most sessions reach it late.
const RowGrid = defineAsyncComponent(() => import('./RowGrid.vue'));

const MOST_GROUPS = 200;

const props = defineProps<{ source: RowSource; summary: Summary }>();
const group = defineModel<string>('group');

const notable = computed(() => viewOf(props.summary).notableRows);
const narrowed = ref(notable.value.areAnswers);
const total = ref<number>();
const selected = shallowRef<{ row: number; remarks: string[] }>();
const problem = shallowRef<Problem>();

const groups = computed(() => props.summary.groups.filter(({ kind }) => kind !== 'class' || props.source !== 'new'));
const chosen = computed(() => groups.value.find(({ label }) => label === group.value));
const groupChoices = computed<Choice<string | undefined>[]>(() => {
  const wanted = [...(chosen.value ? [chosen.value] : []), ...leastCovered(groups.value)];
  const listed = shortlist(groups.value, MOST_GROUPS, wanted);
  const shorten = groupShortener(listed, 60);
  return [
    { value: undefined, label: 'Everyone' },
    ...listed.map(({ label }) => ({ value: label, label: shorten(label) })),
  ];
});
const canNarrow = computed(
  () =>
    notable.value.areAnswers ||
    (props.source !== 'new' && hasAudit(props.summary) && termsFor(props.summary.analysis).hasRate),
);
const scope = computed<Pick<RowQuery, 'filters' | 'group'>>(() => ({
  group: chosen.value?.pairs,
  filters: narrowed.value ? notable.value.query.filters : [],
}));

watch([() => props.summary, scope], () => (selected.value = undefined));
</script>

<template>
  <section class="card browser" aria-label="Rows">
    <div class="row tools">
      <ChoiceSelect
        v-if="groups.length"
        aria-label="Rows of"
        :choices="groupChoices"
        :value="chosen?.label"
        @choose="group = $event"
      />
      <CheckBox
        v-if="canNarrow"
        :label="`${capitalised(notable.kind)} rows only`"
        :checked="narrowed"
        @toggle="narrowed = $event"
      />
      <span class="grow number muted" role="status">{{ total === undefined ? '' : countOf(total, 'row') }}</span>
    </div>
    <ProblemNote v-if="problem" :problem="{ ...problem, fixes: [] }" />
    <div class="grid">
      <RowGrid
        :source="source"
        :summary="summary"
        :scope="scope"
        @total="total = $event"
        @row="selected = $event"
        @problem="problem = $event"
      />
    </div>
    <RowDetail v-if="selected" v-bind="selected" :source="source" :summary="summary" />
    <p v-else class="hint">
      Select a row to see how its answer came about. Click a heading to sort, or point at it to filter (Ctrl+Enter).
    </p>
    <p v-if="notable.hint" class="hint">{{ notable.hint }}</p>
  </section>
</template>

<style scoped>
.browser {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: var(--space-2);
  padding: var(--space-3);
}

.tools {
  gap: var(--space-2) var(--space-4);
}

.tools select {
  width: auto;
  min-width: 240px;
  max-width: 100%;
}

.grid {
  position: relative;
  flex: 1 0 260px;
}
</style>
