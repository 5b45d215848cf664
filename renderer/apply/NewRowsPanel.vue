<script setup lang="ts">
import { computed } from 'vue';
import { describeReading } from '../data/reading';
import ReadingOptions from '../data/ReadingOptions.vue';
import FoldAway from '../parts/FoldAway.vue';
import MonitorFields from '../settings/MonitorFields.vue';
import { useApply } from '../stores/apply';

const apply = useApply();
const sheets = computed(() => apply.dataProblem?.sheets ?? apply.workbook?.dialect.sheets ?? []);

function remove(place: number): Promise<void> {
  return apply.applyTo(apply.files.toSpliced(place, 1), apply.reading);
}
</script>

<template>
  <div class="stack-tight">
    <h2>New rows</h2>
    <FoldAway
      v-if="apply.files.length > 1"
      :title="`${apply.dataName}, stacked`"
      :open="!!apply.dataProblem || undefined"
    >
      <ul>
        <li v-for="(file, place) in apply.files" :key="place" class="line">
          <span class="name grow" :title="file.name">{{ file.name }}</span>
          <button class="link" :aria-label="`Remove ${file.name}`" @click="remove(place)">Remove</button>
        </li>
      </ul>
    </FoldAway>
    <strong v-else-if="apply.dataName" class="name" :title="apply.dataName">{{ apply.dataName }}</strong>
    <p v-else class="hint">One table or several, whose columns have the same names. They need no outcome.</p>
    <p v-if="apply.workbook" class="hint">{{ describeReading(apply.workbook) }}</p>
    <button :disabled="!apply.calibration" @click="apply.chooseFiles()">
      {{ apply.files.length > 1 ? 'Choose other files…' : apply.dataName ? 'Choose another file…' : 'Choose a file…' }}
    </button>
    <template v-if="apply.dataName">
      <button @click="apply.chooseFiles(true)">Add more files…</button>
      <MonitorFields
        v-if="apply.monitor || apply.dateColumns.length"
        :value="apply.monitor"
        :date-columns="apply.dateColumns"
        @choose="apply.monitorBy"
      />
      <FoldAway title="Read it another way" :open="sheets.length > 1 || undefined">
        <ReadingOptions
          :options="apply.reading"
          :dialect="apply.workbook?.dialect"
          :problem="apply.dataProblem"
          @change="apply.applyTo(apply.files, $event)"
        />
      </FoldAway>
    </template>
  </div>
</template>

<style scoped>
h2 {
  font-size: var(--normal);
}

ul {
  margin: 0;
  padding: 0;
}
</style>
