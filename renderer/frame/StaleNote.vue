<script setup lang="ts">
import NoteBox from '../parts/NoteBox.vue';
import { useRun } from '../stores/run';
import { runAndShow } from './actions';

const run = useRun();
</script>

<template>
  <NoteBox v-if="run.stale || run.lost" tone="warning" class="stale" :class="{ delayed: run.running }" role="status">
    <template v-if="run.dataChanged"><strong>Out of date.</strong> The data file has changed since this run.</template>
    <template v-else-if="run.stale"><strong>Out of date.</strong> These results are from earlier settings.</template>
    <template v-else>
      <strong>The work was interrupted.</strong> These figures still hold, but their rows and report need another run.
    </template>
    <template v-if="!run.running" #actions>
      <button class="primary" @click="runAndShow">Run again</button>
      <button v-if="run.stale && !run.dataChanged" @click="run.restore()">Undo the changes</button>
    </template>
  </NoteBox>
</template>

<style scoped>
.stale {
  position: sticky;
  top: calc(-1 * var(--space-2));
  z-index: 5;
  border: 1px solid var(--caution);
}

@media (height < 500px) {
  .stale {
    position: static;
  }
}
</style>
