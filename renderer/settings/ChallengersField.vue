<script setup lang="ts">
import { computed } from 'vue';
import { whyNot } from '#shared/analysis/compatibility';
import { MOST_CHALLENGERS } from '#shared/analysis/schema';
import { useDraft } from '../stores/draft';
import ChallengerItem from './ChallengerItem.vue';
import { replaced, withOneMore } from './challengers';
import { choose } from './choose';
import SettingField from './SettingField.vue';

const draft = useDraft();
const challengers = computed(() => draft.settings.challengers ?? []);

function add(): void {
  const { settings, analysis } = draft;
  const mustBeFitted = whyNot(settings, { model: { kind: 'supplied' } });
  choose({ challengers: withOneMore(settings, mustBeFitted ? analysis.model : { kind: 'supplied' }) });
}
</script>

<template>
  <SettingField v-if="challengers.length" label="Challengers" mends="challengers" group>
    <ChallengerItem
      v-for="(challenger, i) in challengers"
      :key="i"
      :challenger="challenger"
      @change="choose({ challengers: replaced(draft.settings, i, $event) })"
    />
    <template #notes
      ><p class="hint">Each is calibrated as the model is, and judged on the same test rows.</p></template
    >
  </SettingField>
  <button v-if="challengers.length < MOST_CHALLENGERS" class="link add" @click="add">Compare with another model</button>
</template>

<style scoped>
.add {
  align-self: flex-start;
}
</style>
