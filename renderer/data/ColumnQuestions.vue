<script setup lang="ts">
import { computed } from 'vue';
import { needsFeatures } from '#shared/analysis/needs-fit';
import { countOf } from '#shared/format';
import { applyFix } from '../frame/actions';
import FoldAway from '../parts/FoldAway.vue';
import NoteBox from '../parts/NoteBox.vue';
import ProblemNote from '../parts/ProblemNote.vue';
import { rolesOf } from '../settings/roles';
import { useDraft } from '../stores/draft';
import { useProblems } from '../stores/problems';
import { useTable } from '../stores/table';
import WordValues from './WordValues.vue';

const AT_ONCE = 2;

const draft = useDraft();
const table = useTable();
const problems = useProblems();

/** The outcome's question comes first, then those of the other columns in use. */
const open = computed(() => {
  const roles = rolesOf(draft.settings, table.columns);
  const named = [...draft.analysis.groups, ...draft.analysis.filter].map(({ column }) => column);
  const idle = needsFeatures(draft.analysis) ? ['ignored'] : ['ignored', 'feature'];
  const isTarget = (name: string): number => Number(name === draft.settings.target);
  return table.columns
    .flatMap(({ name, question }) =>
      question ? { name, question, used: named.includes(name) || !idle.includes(roles.get(name)!) } : [],
    )
    .sort((a, b) => isTarget(b.name) - isTarget(a.name) || Number(b.used) - Number(a.used));
});

/** One that stopped a run is on show already. */
const questions = computed(() => {
  const unshown = open.value.filter(
    ({ question }) => !problems.all.some(({ message }) => message === question.message),
  );
  const urgent = unshown.filter(({ used }) => used).slice(0, problems.all.length ? 0 : AT_ONCE);
  return { urgent, rest: unshown.slice(urgent.length) };
});

const excusable = computed(() =>
  open.value
    .filter(
      ({ name, question, used }) =>
        used &&
        !table.originOf(name) &&
        question.fixes?.some(({ settings }) => settings.import?.unreadableAsMissing?.includes(name)),
    )
    .map(({ name }) => name),
);

function excuseAll(): void {
  const options = draft.settings.import;
  draft.change({
    import: { ...options, unreadableAsMissing: [...(options?.unreadableAsMissing ?? []), ...excusable.value] },
  });
}
</script>

<template>
  <div v-if="questions.urgent.length + questions.rest.length" class="stack-tight" role="group" aria-label="Questions">
    <ProblemNote
      v-for="({ question }, i) in questions.urgent"
      :key="i"
      :problem="question"
      tone="warning"
      @fix="applyFix"
    >
      <WordValues :problem="question" />
    </ProblemNote>
    <NoteBox v-if="excusable.length > AT_ONCE" tone="info">
      {{ excusable.length }} columns in use hold cells that can’t be read. The report says how many become missing.
      <template #actions><button @click="excuseAll">Treat them all as missing</button></template>
    </NoteBox>
    <FoldAway
      v-if="questions.rest.length"
      :title="`${countOf(questions.rest.length, questions.urgent.length ? 'more question' : 'question')} about columns`"
      note="Only a column in use needs an answer"
    >
      <ProblemNote
        v-for="({ question }, i) in questions.rest"
        :key="i"
        :problem="question"
        tone="warning"
        @fix="applyFix"
        ><WordValues :problem="question"
      /></ProblemNote>
    </FoldAway>
  </div>
</template>
