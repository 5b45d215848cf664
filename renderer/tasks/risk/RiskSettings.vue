<script setup lang="ts">
import { computed, provide } from 'vue';
import { setupOf } from '#shared/specs/catalogue';
import FoldAway from '../../parts/FoldAway.vue';
import { PERCENTAGE } from '../../parts/number-range';
import BalanceField from '../../settings/BalanceField.vue';
import { BRIEF } from '../../settings/brief';
import GoalField from '../../settings/GoalField.vue';
import GroupsField from '../../settings/GroupsField.vue';
import MethodField from '../../settings/MethodField.vue';
import ModelField from '../../settings/ModelField.vue';
import NumberField from '../../settings/NumberField.vue';
import OptionFields from '../../settings/OptionFields.vue';
import TargetField from '../../settings/TargetField.vue';
import { useDraft } from '../../stores/draft';
import { useNavigation } from '../../stores/navigation';
import ScoreFields from './ScoreFields.vue';

const draft = useDraft();
const navigation = useNavigation();
provide(BRIEF, true);

const setup = computed(() => setupOf(draft.analysis));
</script>

<template>
  <MethodField />
  <div class="pair">
    <GoalField />
    <NumberField
      v-if="setup.method.calibration"
      label="Confidence"
      mends="calibrationConfidence"
      percent
      placeholder="Off"
      :range="PERCENTAGE"
      :value="draft.analysis.calibrationConfidence"
      @enter="draft.change({ calibrationConfidence: $event })"
    />
  </div>
  <BalanceField v-if="setup.method.calibration" />
  <GroupsField />
  <hr />
  <div class="stack-tight">
    <FoldAway title="Outcome and score">
      <TargetField />
      <ScoreFields />
      <ModelField v-if="setup.model.fitted" />
    </FoldAway>
    <FoldAway title="Gaps, small groups, true risks">
      <OptionFields of="task" />
      <OptionFields :of="['minLevelRows']" />
    </FoldAway>
  </div>
  <button class="link" @click="navigation.go('method')">All settings</button>
</template>

<style scoped>
.pair {
  display: grid;
  grid-template-columns: 1fr;
  grid-auto-columns: 82px;
  grid-auto-flow: column;
  align-items: end;
  gap: var(--space-2);
}
</style>
