<script setup lang="ts">
import { computed } from 'vue';
import WordValues from '../data/WordValues.vue';
import ProblemNote from '../parts/ProblemNote.vue';
import { useDraft } from '../stores/draft';
import { useNavigation } from '../stores/navigation';
import { useProblems } from '../stores/problems';
import { applyFix } from './actions';
import { stepOfKey, stepTitle } from './steps';

const problems = useProblems();
const navigation = useNavigation();
const draft = useDraft();

/** The problems that no field on this step shows. Start and Apply are not about the analysis in hand. */
const unplaced = computed(() =>
  (['start', 'apply'].includes(navigation.step) ? [] : problems.at(undefined)).map((problem) => ({
    problem,
    step: problem.key ? stepOfKey(problem.key) : navigation.step,
  })),
);
</script>

<template>
  <ProblemNote v-for="{ problem, step } in unplaced" :key="problem.message" :problem="problem" @fix="applyFix">
    <WordValues :problem="problem" />
    <button v-if="step !== navigation.step" @click="navigation.go(step)">
      Go to {{ stepTitle(step, draft.settings.task) }}
    </button>
  </ProblemNote>
</template>
