<script setup lang="ts">
import { computed } from 'vue';
import type { ModelOf } from '#shared/analysis/model';
import CheckBox from '../parts/CheckBox.vue';
import FoldAway from '../parts/FoldAway.vue';
import { wholeRange } from '../parts/number-range';
import { changedNote } from '../settings/choose';
import NumberField from '../settings/NumberField.vue';
import { useDraft } from '../stores/draft';

type Options = Partial<Omit<ModelOf<'boosting'>, 'kind'> & { ridge: number; neighbours: number }>;

const draft = useDraft();
const model = computed(() => draft.analysis.model);
const tunable = computed(() => !['auto', 'supplied', 'mahalanobis'].includes(model.value.kind));
const note = computed(() => changedNote(...Object.values({ ...draft.settings.model, kind: undefined })));

function tune(options: Options): void {
  draft.change({ model: { kind: model.value.kind, ...draft.settings.model, ...options } });
}
</script>

<template>
  <FoldAway
    v-if="tunable"
    :title="draft.settings.task === 'outliers' ? 'Tune the detector' : 'Tune the model'"
    :note="note"
  >
    <div class="fields">
      <NumberField
        v-if="'trees' in model"
        label="Trees"
        mends="model.trees"
        :value="model.trees"
        :range="wholeRange(model.kind === 'forest' ? 2 : 1, 10_000)"
        @enter="tune({ trees: $event })"
      />
      <template v-if="model.kind === 'boosting'">
        <NumberField
          label="Leaves in a tree"
          mends="model.leaves"
          :value="model.leaves"
          :range="wholeRange(2, 1024)"
          @enter="tune({ leaves: $event })"
        />
        <NumberField
          label="Learning rate"
          mends="model.learningRate"
          :value="model.learningRate"
          :range="{ above: 0, max: 1 }"
          @enter="tune({ learningRate: $event })"
        />
      </template>
      <NumberField
        v-if="model.kind === 'linear'"
        label="Ridge penalty"
        mends="model.ridge"
        hint="0 is least squares."
        :value="model.ridge"
        :range="{ min: 0 }"
        @enter="tune({ ridge: $event })"
      />
      <NumberField
        v-if="model.kind === 'knn'"
        label="Neighbours"
        mends="model.neighbours"
        :value="model.neighbours"
        :range="wholeRange(1, 1000)"
        @enter="tune({ neighbours: $event })"
      />
    </div>
    <CheckBox
      v-if="model.kind === 'boosting'"
      label="Stop early"
      hint="Grows no more trees once they stop helping."
      :checked="model.earlyStopping"
      @toggle="tune({ earlyStopping: $event })"
    />
  </FoldAway>
</template>
