<script setup lang="ts">
import type { ModelOf } from '#shared/analysis/model';
import type { Task } from '#shared/analysis/schema';
import CheckBox from '../parts/CheckBox.vue';
import { wholeRange } from '../parts/number-range';
import NumberField from '../settings/NumberField.vue';
import type { OptionsOf } from './options';

const PORTION = { above: 0, max: 100 };

defineProps<{ model: ModelOf<'boosting' | 'forest'>; task: Task }>();
const emit = defineEmits<{ tune: [options: OptionsOf<ModelOf<'boosting'>>] }>();
</script>

<template>
  <div class="fields">
    <NumberField
      label="Trees"
      mends="model.trees"
      :value="model.trees"
      :range="wholeRange(model.kind === 'forest' ? 2 : 1, 10_000)"
      @enter="emit('tune', { trees: $event })"
    />
    <NumberField
      label="Rows in a leaf"
      mends="model.leafRows"
      placeholder="Automatic"
      :value="model.leafRows"
      :range="wholeRange(1, 1_000_000)"
      @enter="emit('tune', { leafRows: $event })"
    />
    <NumberField
      label="Features per split"
      mends="model.featureShare"
      placeholder="Automatic"
      percent
      :value="model.featureShare"
      :range="PORTION"
      @enter="emit('tune', { featureShare: $event })"
    />
  </div>
  <div v-if="model.kind === 'boosting'" class="fields">
    <NumberField
      label="Leaves in a tree"
      mends="model.leaves"
      :value="model.leaves"
      :range="wholeRange(2, 1024)"
      @enter="emit('tune', { leaves: $event })"
    />
    <NumberField
      label="Learning rate"
      mends="model.learningRate"
      :value="model.learningRate"
      :range="{ above: 0, max: 1 }"
      @enter="emit('tune', { learningRate: $event })"
    />
    <NumberField
      label="Rows per tree"
      mends="model.rowShare"
      placeholder="100"
      percent
      :value="model.rowShare"
      :range="PORTION"
      @enter="emit('tune', { rowShare: $event })"
    />
  </div>
  <div>
    <CheckBox
      label="Cut at random, for a smoother fit"
      :checked="model.randomCuts"
      @toggle="emit('tune', { randomCuts: $event || undefined })"
    />
    <template v-if="model.kind === 'boosting'">
      <CheckBox
        label="Stop once more trees no longer help"
        :checked="model.earlyStopping"
        @toggle="emit('tune', { earlyStopping: $event })"
      />
      <CheckBox
        v-if="task === 'regression'"
        label="Predict the median, not the mean"
        :checked="model.loss === 'absolute'"
        @toggle="emit('tune', { loss: $event ? 'absolute' : undefined })"
      />
    </template>
  </div>
</template>
