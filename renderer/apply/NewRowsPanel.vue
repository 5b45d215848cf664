<script setup lang="ts">
import ReadingOptions from '../data/ReadingOptions.vue';
import FoldAway from '../parts/FoldAway.vue';
import { useApply } from '../stores/apply';
import { useOpening } from '../stores/opening';

const apply = useApply();
const opening = useOpening();
</script>

<template>
  <div class="stack-tight">
    <h2>New rows</h2>
    <strong v-if="apply.data" class="name" :title="apply.data.name">{{ apply.data.name }}</strong>
    <p v-else class="hint">A table whose columns have the same names. It needs no outcome.</p>
    <button :disabled="!apply.calibration" @click="opening.choose('table')">
      {{ apply.data ? 'Choose another file…' : 'Choose a file…' }}
    </button>
    <FoldAway v-if="apply.data" title="Read it another way">
      <ReadingOptions
        :options="apply.reading"
        :problem="apply.dataProblem"
        @change="apply.applyTo(apply.data, $event)"
      />
    </FoldAway>
  </div>
</template>

<style scoped>
h2 {
  font-size: var(--normal);
}
</style>
