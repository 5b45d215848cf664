<script setup lang="ts">
import { CHOICES } from '#shared/wording/choices';
import FoldAway from '../parts/FoldAway.vue';
import ChoiceField from '../settings/ChoiceField.vue';
import { changedNote } from '../settings/choose';
import NumberField from '../settings/NumberField.vue';
import { useDraft } from '../stores/draft';

const draft = useDraft();

function bound(change: { min?: number; max?: number }): void {
  const bounds = { ...draft.settings.bounds, ...change };
  draft.change({ bounds: bounds.min === undefined && bounds.max === undefined ? undefined : bounds });
}
</script>

<template>
  <FoldAway
    title="The outcome’s scale, range and decision threshold"
    :note="changedNote(draft.settings.transform, draft.settings.bounds, draft.settings.decisionThreshold)"
  >
    <template v-if="draft.analysis.method.kind !== 'as-given'">
      <ChoiceField
        label="Scale"
        mends="transform"
        :wording="CHOICES.transform"
        :value="draft.analysis.transform"
        @choose="draft.change({ transform: $event === 'none' ? undefined : $event })"
      />
      <div class="fields">
        <NumberField
          label="Lowest possible value"
          mends="bounds"
          placeholder="None"
          :value="draft.settings.bounds?.min"
          @enter="bound({ min: $event })"
        />
        <NumberField
          label="Highest possible value"
          mends="bounds.max"
          placeholder="None"
          :value="draft.settings.bounds?.max"
          @enter="bound({ max: $event })"
        />
      </div>
    </template>
    <NumberField
      label="Decision threshold"
      mends="decisionThreshold"
      hint="A value at which a decision changes. The audit then shows how many intervals fall below, across and above it."
      placeholder="None"
      :value="draft.settings.decisionThreshold"
      @enter="draft.change({ decisionThreshold: $event })"
    />
  </FoldAway>
</template>
