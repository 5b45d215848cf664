<script setup lang="ts">
import { computed } from 'vue';
import type { Model } from '#shared/analysis/model';
import { CHOICES } from '#shared/wording/choices';
import FoldAway from '../parts/FoldAway.vue';
import { POSITIVE, wholeRange } from '../parts/number-range';
import { changedNote } from '../settings/choose';
import NumberField from '../settings/NumberField.vue';
import { useDraft } from '../stores/draft';
import type { OptionsOf } from './options';
import TreeOptions from './TreeOptions.vue';

const draft = useDraft();
const model = computed(() => draft.analysis.model);
const tunable = computed(() => !['auto', 'supplied', 'mahalanobis'].includes(model.value.kind));
const note = computed(() => changedNote(...Object.values({ ...draft.settings.model, kind: undefined })));
const weights = computed(() => {
  const average = model.value;
  return average.kind === 'average' ? average.members.map((_, i) => average.weights?.[i] ?? 1) : [];
});

function tune(options: OptionsOf<Model>): void {
  draft.change({ model: { kind: model.value.kind, ...draft.settings.model, ...options } as Model });
}
</script>

<template>
  <FoldAway
    v-if="tunable"
    :title="draft.settings.task === 'outliers' ? 'Tune the detector' : 'Tune the model'"
    :note="note"
  >
    <TreeOptions
      v-if="model.kind === 'boosting' || model.kind === 'forest'"
      :model="model"
      :task="draft.settings.task"
      @tune="tune"
    />
    <div v-else-if="model.kind === 'average'" class="fields">
      <NumberField
        v-for="(member, i) in model.members"
        :key="i"
        :label="`Weight of ${CHOICES.model[member.kind].label.toLowerCase()}`"
        mends="model.weights"
        :value="weights[i]"
        :range="POSITIVE"
        @enter="tune({ weights: weights.with(i, $event ?? 1) })"
      />
    </div>
    <NumberField
      v-else-if="model.kind === 'linear'"
      label="Ridge penalty"
      mends="model.ridge"
      hint="0 is least squares."
      :value="model.ridge"
      :range="{ min: 0 }"
      @enter="tune({ ridge: $event })"
    />
    <NumberField
      v-else-if="model.kind === 'knn'"
      label="Neighbours"
      mends="model.neighbours"
      :value="model.neighbours"
      :range="wholeRange(1, 1000)"
      @enter="tune({ neighbours: $event })"
    />
    <NumberField
      v-else-if="model.kind === 'isolation-forest'"
      label="Trees"
      mends="model.trees"
      :value="model.trees"
      :range="wholeRange(1, 10_000)"
      @enter="tune({ trees: $event })"
    />
  </FoldAway>
</template>
