<script setup lang="ts">
import { computed, nextTick, useTemplateRef } from 'vue';
import { whyNot } from '#shared/analysis/compatibility';
import { MOST_CHALLENGERS } from '#shared/analysis/schema';
import { useDraft } from '../stores/draft';
import ChallengerItem from './ChallengerItem.vue';
import { type Challenger, replaced, withOneMore } from './challengers';
import { choose } from './choose';
import SettingField from './SettingField.vue';

const draft = useDraft();
const challengers = computed(() => draft.settings.challengers ?? []);

const items = useTemplateRef<{ $el: HTMLElement }[]>('items');
const adder = useTemplateRef('adder');

async function change(index: number, next: Challenger | undefined): Promise<void> {
  choose({ challengers: replaced(draft.settings, index, next) });
  if (next) return;
  await nextTick();
  adder.value?.focus();
}

async function add(): Promise<void> {
  const { settings, analysis } = draft;
  const mustBeFitted = whyNot(settings, { model: { kind: 'supplied' } });
  choose({ challengers: withOneMore(settings, mustBeFitted ? analysis.model : { kind: 'supplied' }) });
  await nextTick();
  items.value?.at(-1)?.$el.querySelector('input')?.focus();
}
</script>

<template>
  <SettingField v-if="challengers.length" label="Challengers" mends="challengers" group>
    <ChallengerItem
      v-for="(challenger, i) in challengers"
      ref="items"
      :key="i"
      :challenger="challenger"
      @change="change(i, $event)"
    />
    <template #notes
      ><p class="hint">Each is calibrated as the model is, and judged on the same test rows.</p></template
    >
  </SettingField>
  <button v-if="challengers.length < MOST_CHALLENGERS" ref="adder" class="link add" @click="add">
    Compare with another model
  </button>
</template>

<style scoped>
.add {
  align-self: flex-start;
}
</style>
