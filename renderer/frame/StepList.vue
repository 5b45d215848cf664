<script setup lang="ts">
import { computed } from 'vue';
import { STEPS, type Step } from '#shared/bridge';
import AppIcon from '../parts/AppIcon.vue';
import { useApply } from '../stores/apply';
import { useDraft } from '../stores/draft';
import { useNavigation } from '../stores/navigation';
import { useProblems } from '../stores/problems';
import { useRun } from '../stores/run';
import { stepOfKey, stepTitle } from './steps';

const navigation = useNavigation();
const draft = useDraft();
const run = useRun();
const apply = useApply();
const problems = useProblems();

const task = computed(() => run.result?.summary.analysis.task ?? draft.settings.task);
const troubled = computed(() => new Set(problems.all.flatMap(({ key }) => (key ? [stepOfKey(key)] : []))));

function hasContent(step: Step): boolean {
  if (step === 'start' || step === 'apply') return true;
  if (step === 'data' || step === 'method') return !!draft.current;
  return !!run.result || (step === 'report' && !!apply.result);
}
</script>

<template>
  <nav aria-label="Steps" data-pane tabindex="-1">
    <p class="brand"><AppIcon name="coverage" />Equicover</p>
    <ol>
      <li v-for="step in STEPS" :key="step">
        <button
          :aria-current="navigation.step === step ? 'step' : undefined"
          :class="{ waiting: !hasContent(step) }"
          @click="navigation.go(step)"
        >
          <AppIcon :name="step" />
          {{ stepTitle(step, task) }}
          <template v-if="troubled.has(step)">
            <AppIcon name="problem" class="trouble" /><span class="unseen">has a problem</span>
          </template>
        </button>
      </li>
    </ol>
    <button @click="navigation.openHelp()"><AppIcon name="help" />Help</button>
  </nav>
</template>

<style scoped>
nav {
  position: relative;
  outline-offset: -2px;
  display: flex;
  flex: none;
  flex-direction: column;
  width: 144px;
  padding: 0 var(--space-2) var(--space-2);
  overflow-y: auto;
  border-right: 1px solid var(--line);
  background: var(--sunken);
}

.brand {
  display: flex;
  flex: none;
  align-items: center;
  gap: var(--space-2);
  height: 48px;
  padding-inline: var(--space-2);
  font-size: var(--large);
  font-weight: 700;
  letter-spacing: -0.01em;
}

.brand .icon {
  color: var(--accent);
  stroke-width: 2;
}

ol {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 2px;
}

button {
  justify-content: start;
  width: 100%;
  min-height: 32px;
  padding-inline: var(--space-2);
  border: 0;
  background: none;
  white-space: nowrap;
}

button:hover {
  background: var(--line);
}

.waiting {
  color: var(--muted);
  font-weight: 400;
}

button[aria-current] {
  background: var(--surface);
  color: var(--accent);
  font-weight: 600;
  box-shadow: 0 0 0 1px var(--line);
}

.trouble {
  margin-left: auto;
  color: var(--bad);
}

@media (width < 960px) {
  nav,
  ol {
    flex-flow: row wrap;
    width: auto;
  }

  nav {
    align-items: start;
    padding: var(--space-1);
    border-right: 0;
    border-bottom: 1px solid var(--line);
  }

  .brand,
  button .icon:not(.trouble) {
    display: none;
  }

  button {
    width: auto;
    min-height: 26px;
  }
}
</style>
