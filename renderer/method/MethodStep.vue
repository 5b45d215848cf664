<script setup lang="ts">
import { computed } from 'vue';
import { MODEL_NAMES } from '#shared/specs/phrases';
import NoDraft from '../frame/NoDraft.vue';
import StepLayout from '../parts/StepLayout.vue';
import BalanceField from '../settings/BalanceField.vue';
import { choose } from '../settings/choose';
import ChallengersField from '../settings/ChallengersField.vue';
import DifficultyField from '../settings/DifficultyField.vue';
import GoalField from '../settings/GoalField.vue';
import GroupsField from '../settings/GroupsField.vue';
import MethodField from '../settings/MethodField.vue';
import ModelField from '../settings/ModelField.vue';
import SuppliedColumns from '../settings/SuppliedColumns.vue';
import TaskField from '../settings/TaskField.vue';
import { useDraft } from '../stores/draft';
import { automaticChange } from './automatic';
import BalanceOptions from './BalanceOptions.vue';
import GuaranteeCard from './GuaranteeCard.vue';
import MethodOptions from './MethodOptions.vue';
import MonitorOptions from './MonitorOptions.vue';
import OptionFold from './OptionFold.vue';
import PlanCard from './PlanCard.vue';
import SplitOptions from './SplitOptions.vue';

const draft = useDraft();
const automatic = computed(() => automaticChange(draft.settings));
</script>

<template>
  <StepLayout v-if="draft.current" wide>
    <template #settings>
      <div class="halves">
        <div class="stack">
          <h2>What you ask for</h2>
          <TaskField />
          <GoalField />
          <GroupsField />
          <BalanceField />
        </div>
        <div class="stack">
          <h2>How it is worked out</h2>
          <ModelField />
          <SuppliedColumns />
          <ChallengersField />
          <MethodField />
          <DifficultyField />
          <button v-if="automatic" class="link" @click="choose(automatic)">Let Equicover choose (recommended)</button>
        </div>
      </div>
      <hr />
      <div class="stack-tight more">
        <h2>More options</h2>
        <SplitOptions />
        <BalanceOptions />
        <MonitorOptions />
        <OptionFold :title="draft.task.settingsTitle ?? 'The outcome'" of="task" />
        <OptionFold :title="`Tune the ${MODEL_NAMES[draft.task.modelType].toLowerCase()}`" of="model" />
        <MethodOptions />
        <OptionFold title="Tune the difficulty" of="u" />
        <OptionFold title="Tolerance and stability of the audit" :of="['tolerance', 'repeats']" />
      </div>
    </template>
    <GuaranteeCard />
    <PlanCard />
  </StepLayout>
  <NoDraft v-else icon="method" />
</template>

<style scoped>
.halves {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 220px), 1fr));
  gap: var(--space-5);
}

.more :deep(details[open] > summary) {
  font-weight: 600;
}

.more :deep(details > div) {
  margin-block: var(--space-1);
  padding: var(--space-3);
  border-radius: var(--radius);
  background: var(--page);
}

h2 {
  color: var(--muted);
  font-size: 11px;
  letter-spacing: 0.06em;
  text-transform: uppercase;
}
</style>
