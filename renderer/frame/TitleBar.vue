<script setup lang="ts">
import { computed, onMounted, useTemplateRef, watch } from 'vue';
import AppIcon from '../parts/AppIcon.vue';
import { useApply } from '../stores/apply';
import { useDraft } from '../stores/draft';
import { useNavigation } from '../stores/navigation';
import { useRun } from '../stores/run';
import { runAndShow, saveAnalysis } from './actions';
import { SETUP_STEPS, stepTitle } from './steps';
import WorkProgress from './WorkProgress.vue';

const draft = useDraft();
const apply = useApply();
const run = useRun();
const navigation = useNavigation();
const heading = useTemplateRef('heading');

const title = computed(() => stepTitle(navigation.step, run.result?.summary.analysis.task ?? draft.settings.task));
/** An applied calibration has nothing to do with the analysis in hand, so that is not named above it. */
const aboutApplied = computed(
  () =>
    !!apply.calibration &&
    (navigation.step === 'apply' ||
      (navigation.step === 'report' && !!apply.result && navigation.reportOf === 'applied')),
);
const file = computed(() => (aboutApplied.value ? undefined : (draft.current?.file ?? draft.current?.data)));
const runIsNext = computed(() => !run.result || run.stale || SETUP_STEPS.includes(navigation.step));

// The control that had the focus may have left with its step; the keyboard then starts from the new one's top.
watch(
  () => navigation.step,
  () => heading.value?.focus(),
  { flush: 'post' },
);
onMounted(() => heading.value?.focus());
</script>

<template>
  <header data-pane tabindex="-1">
    <h1 id="step-title" ref="heading" tabindex="-1">{{ title }}</h1>
    <p class="line grow muted">
      <template v-if="file">
        <span class="name one-line" :title="file.name">{{ file.name }}</span>
        <span v-if="draft.unsaved" class="hint unsaved">Unsaved</span>
      </template>
    </p>
    <WorkProgress />
    <template v-if="file">
      <button @click="saveAnalysis(false)">Save</button>
      <button :class="{ primary: runIsNext }" :aria-disabled="run.runningThese" @click="runAndShow">
        <AppIcon name="run" />Run
      </button>
    </template>
  </header>
</template>

<style scoped>
header {
  outline-offset: -2px;
  display: flex;
  flex: none;
  align-items: center;
  gap: var(--space-2);
  height: 48px;
  padding-inline: var(--space-4);
  border-bottom: 1px solid var(--line);
  background: var(--surface);
}

h1,
button,
.unsaved {
  flex: none;
}

h1 {
  margin-right: var(--space-1);
}

.unsaved {
  padding-inline: var(--space-2);
  border-radius: var(--radius-large);
  background: var(--sunken);
}

@media (width < 960px) {
  header {
    height: 40px;
  }
}
</style>
