<script setup lang="ts">
import { computed } from 'vue';
import { needsFeatures } from '#shared/analysis/needs-fit';
import { countOf } from '#shared/format';
import { applyFix } from '../frame/actions';
import FoldAway from '../parts/FoldAway.vue';
import ProblemNote from '../parts/ProblemNote.vue';
import { rolesOf } from '../settings/roles';
import { useDraft } from '../stores/draft';
import { useProblems } from '../stores/problems';
import { useTable } from '../stores/table';

const AT_ONCE = 2;

const draft = useDraft();
const table = useTable();
const problems = useProblems();

/** Questions about columns in use come first. One that stopped a run is on show already. */
const questions = computed(() => {
  const roles = rolesOf(draft.settings, table.columns);
  const named = [...draft.analysis.groups, ...draft.analysis.filter].map(({ column }) => column);
  const idle = needsFeatures(draft.analysis) ? ['ignored'] : ['ignored', 'feature'];
  const open = table.columns.flatMap(({ name, question }) =>
    question && !problems.all.some(({ message }) => message === question.message)
      ? [{ question, used: named.includes(name) || !idle.includes(roles.get(name)!) }]
      : [],
  );
  const urgent = open.filter(({ used }) => used).slice(0, AT_ONCE);
  return { urgent, rest: open.filter((entry) => !urgent.includes(entry)) };
});
</script>

<template>
  <div v-if="questions.urgent.length + questions.rest.length" class="stack-tight" role="group" aria-label="Questions">
    <ProblemNote
      v-for="({ question }, i) in questions.urgent"
      :key="i"
      :problem="question"
      tone="warning"
      @fix="applyFix"
    />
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
      />
    </FoldAway>
  </div>
</template>
