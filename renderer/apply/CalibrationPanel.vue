<script setup lang="ts">
import { computed } from 'vue';
import { formatCount, formatDate, formatList, formatName } from '#shared/format';
import { nameShortener } from '#shared/short-names';
import { describeRecipe } from '../compare/describe';
import NoteBox from '../parts/NoteBox.vue';
import ProblemNote from '../parts/ProblemNote.vue';
import { useApply } from '../stores/apply';
import { useOpening } from '../stores/opening';
import { useRun } from '../stores/run';

const apply = useApply();
const opening = useOpening();
const run = useRun();

const info = computed(() => apply.calibration?.info);
const outdated = computed(() => run.stale || run.lost);
</script>

<template>
  <div class="stack-tight">
    <h2>Calibration</h2>
    <template v-if="apply.calibration && info">
      <strong class="name" :title="apply.calibration.file.name">{{ apply.calibration.file.name }}</strong>
      <dl class="facts hint">
        <dt>Saved</dt>
        <dd>{{ formatDate(new Date(info.savedAt)) }}</dd>
        <dt>From</dt>
        <dd>
          {{ formatName(info.data.file) }}, with {{ formatCount(info.calibrationRows) }} calibration rows. That table’s
          SHA-256 starts <span :title="info.data.sha256">{{ info.data.sha256.slice(0, 16) }}</span>.
        </dd>
        <template v-if="info.analysis.target">
          <dt>Outcome</dt>
          <dd>{{ formatName(info.analysis.target) }}</dd>
        </template>
        <dt>Recipe</dt>
        <dd>{{ describeRecipe(info.analysis) }}</dd>
        <dt>Needs</dt>
        <dd :title="info.columns.join(', ')">
          {{ formatList(info.columns.map(nameShortener(info.columns, 30)), 8) }}
        </dd>
      </dl>
      <NoteBox v-if="info.holdsRows" tone="warning">
        This file holds values from training rows. Keep it as confidential as the data.
      </NoteBox>
    </template>
    <ProblemNote v-if="apply.calibrationProblem" :problem="{ ...apply.calibrationProblem, fixes: [] }" />
    <template v-if="run.result">
      <button :class="{ primary: !info && !outdated }" :disabled="outdated" @click="apply.saveLatestRun">
        Save this run’s calibration…
      </button>
      <p v-if="outdated" class="hint">Run the analysis again first: its results are out of date.</p>
    </template>
    <button :class="{ primary: !info && !run.result }" @click="opening.choose('calibration')">
      Open a calibration…
    </button>
  </div>
</template>

<style scoped>
h2 {
  font-size: var(--normal);
}

dd {
  color: var(--text);
}
</style>
