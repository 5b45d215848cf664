<script setup lang="ts">
import ReadingOptions from '../data/ReadingOptions.vue';
import FoldAway from '../parts/FoldAway.vue';
import PanelCard from '../parts/PanelCard.vue';
import ProblemNote from '../parts/ProblemNote.vue';
import type { ImportOptions } from '#shared/analysis/import';
import { useOpening } from '../stores/opening';

const opening = useOpening();

function retry(reading: ImportOptions | undefined): void {
  if (opening.unreadable) void opening.openTable(opening.unreadable.file, reading);
}
</script>

<template>
  <PanelCard v-if="opening.unreadable" :title="`${opening.unreadable.file.name} could not be read`">
    <template #actions>
      <button @click="retry(opening.unreadable.reading)">Try again</button>
      <button @click="opening.unreadable = undefined">Dismiss</button>
    </template>
    <ProblemNote :problem="opening.unreadable.problem" @fix="retry($event.settings.import)" />
    <FoldAway title="Read it another way" :open="!!opening.unreadable.problem.sheets || undefined">
      <ReadingOptions :options="opening.unreadable.reading" :problem="opening.unreadable.problem" @change="retry" />
    </FoldAway>
  </PanelCard>
</template>
