<script setup lang="ts">
import { computed } from 'vue';
import { describeReading } from '../data/reading';
import ReadingOptions from '../data/ReadingOptions.vue';
import FoldAway from '../parts/FoldAway.vue';
import { useApply } from '../stores/apply';
import { useOpening } from '../stores/opening';

const apply = useApply();
const opening = useOpening();
const sheets = computed(() => apply.dataProblem?.sheets ?? apply.workbook?.dialect.sheets ?? []);
</script>

<template>
  <div class="stack-tight">
    <h2>New rows</h2>
    <strong v-if="apply.data" class="name" :title="apply.data.name">{{ apply.data.name }}</strong>
    <p v-else class="hint">A table whose columns have the same names. It needs no outcome.</p>
    <p v-if="apply.workbook" class="hint">{{ describeReading(apply.workbook) }}</p>
    <button :disabled="!apply.calibration" @click="opening.choose('table')">
      {{ apply.data ? 'Choose another file…' : 'Choose a file…' }}
    </button>
    <FoldAway v-if="apply.data" title="Read it another way" :open="sheets.length > 1 || undefined">
      <ReadingOptions
        :options="apply.reading"
        :dialect="apply.workbook?.dialect"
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
