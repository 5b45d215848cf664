<script setup lang="ts">
import { computed } from 'vue';
import { formatCount } from '#shared/format';
import { viewOf } from '#shared/tasks/views';
import ResultLayout from '../frame/ResultLayout.vue';
import type { Choice } from '../parts/choice';
import SegmentedChoice from '../parts/SegmentedChoice.vue';
import RowBrowser from '../rows/RowBrowser.vue';
import { useNavigation } from '../stores/navigation';
import { useRun } from '../stores/run';
import { useTable } from '../stores/table';
import ResultCharts from './ResultCharts.vue';

const navigation = useNavigation();
const run = useRun();
const table = useTable();

const views = computed(() => {
  const rows = run.result?.summary.rows;
  const all: Choice<typeof navigation.resultsView>[] = [
    { value: 'charts', label: 'Charts' },
    { value: 'test', label: `Test rows (${formatCount(rows?.test)})` },
    { value: 'new', label: `New rows (${formatCount(rows?.new)})` },
  ];
  return all.filter(({ value }) => value === 'charts' || rows?.[value]);
});
const view = computed(() => views.value.find(({ value }) => value === navigation.resultsView)?.value ?? 'charts');
</script>

<template>
  <ResultLayout v-slot="{ result }" icon="results">
    <div class="row">
      <SegmentedChoice
        label="View"
        :choices="views"
        :model-value="view"
        @update:model-value="navigation.resultsView = $event"
      />
      <button
        v-if="viewOf(result.summary).notableRows.areAnswers && view === 'charts'"
        class="link"
        @click="navigation.resultsView = views.at(-1)!.value"
      >
        See the {{ viewOf(result.summary).notableRows.kind }} rows, and why
      </button>
    </div>
    <ResultCharts
      v-if="view === 'charts'"
      of="run"
      :result="result"
      :columns="table.namesOf('number', 'category', 'date')"
      @rows="navigation.showRows"
    />
    <RowBrowser
      v-else-if="!run.lost"
      :key="view"
      v-model:group="navigation.rowsOf"
      :source="view"
      :summary="result.summary"
    />
  </ResultLayout>
</template>
