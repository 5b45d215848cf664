<script setup lang="ts">
import { computed } from 'vue';
import { formatCount } from '#shared/format';
import type { ColumnInfo } from '#shared/table-info';
import { BULK_CHOICES, bulkCandidates, type BulkChoice, featuresAfter } from '../settings/bulk-features';
import { useDraft } from '../stores/draft';
import { useTable } from '../stores/table';

/** `found` are the columns that match the search, on show or not. */
const props = defineProps<{ found: ColumnInfo[] }>();

const draft = useDraft();
const table = useTable();

function counted(columns: ColumnInfo[]): { chosen: number; all: number } {
  const candidates = [...bulkCandidates(draft.settings, table.columns, columns).values()];
  return { chosen: candidates.filter(Boolean).length, all: candidates.length };
}

const here = computed(() => counted(props.found));
const everywhere = computed(() => counted(table.columns));
const isSearching = computed(() => props.found.length < table.columns.length);

function apply(choice: BulkChoice): void {
  draft.change({ features: featuresAfter(choice, draft.settings, table.columns, props.found) });
}
</script>

<template>
  <div v-if="here.all && everywhere.all > 1" class="bulk" role="group" aria-label="Choose features">
    <strong>{{ isSearching ? 'Features among those found' : 'Features' }}</strong>
    <button v-for="(_, choice) in BULK_CHOICES" :key="choice" @click="apply(choice)">{{ choice }}</button>
    <span class="muted" role="status" title="Ids, free text and columns with another role are not counted.">
      {{ formatCount(here.chosen) }} of {{ formatCount(here.all) }} chosen
      <template v-if="isSearching">· {{ formatCount(everywhere.chosen) }} in the whole table</template>
    </span>
  </div>
</template>

<style scoped>
.bulk {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: var(--space-2);
}

strong {
  font-weight: 600;
}

button {
  min-height: 26px;
  padding-block: 2px;
}
</style>
