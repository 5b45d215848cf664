<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Summary } from '#shared/results/summary';
import { auditColumns, type AuditTable } from '#shared/wording/audit-columns';
import { auditRows } from '#shared/wording/audit-rows';
import { possibleVerdicts, verdictMeaning } from '#shared/wording/verdicts';
import FoldAway from '../parts/FoldAway.vue';
import PanelCard from '../parts/PanelCard.vue';
import SegmentedChoice from '../parts/SegmentedChoice.vue';
import VerdictWord from '../parts/VerdictWord.vue';
import SortableAudit from './SortableAudit.vue';

const TABLES: { value: AuditTable; label: string }[] = [
  { value: 'audit', label: 'Audit' },
  { value: 'pooled', label: 'Pooled beside balanced' },
  { value: 'usefulness', label: 'Usefulness' },
  { value: 'decisions', label: 'Decisions' },
];

const props = defineProps<{ summary: Summary }>();
const emit = defineEmits<{ rows: [label: string] }>();

const wanted = ref<AuditTable>('audit');
const tables = computed(() => TABLES.filter(({ value }) => auditColumns(props.summary, value).length));
const table = computed(() => tables.value.find(({ value }) => value === wanted.value) ?? TABLES[0]);
const columns = computed(() => auditColumns(props.summary, table.value.value));
const rows = computed(() => auditRows(props.summary));
</script>

<template>
  <PanelCard title="Group by group">
    <template v-if="tables.length > 1" #actions>
      <SegmentedChoice
        label="Table"
        :choices="tables"
        :model-value="table.value"
        @update:model-value="wanted = $event"
      />
    </template>
    <SortableAudit
      :key="table.value"
      :label="table.label"
      :columns="columns"
      :rows="rows"
      :analysis="summary.analysis"
      @rows="emit('rows', $event)"
    />
    <FoldAway title="What the columns and verdicts mean">
      <dl class="facts">
        <template v-for="column in columns" :key="column.key">
          <dt>{{ column.heading }}</dt>
          <dd>{{ column.hint }}</dd>
        </template>
        <template v-for="verdict in possibleVerdicts(summary.analysis)" :key="verdict">
          <dt><VerdictWord :verdict="verdict" :analysis="summary.analysis" /></dt>
          <dd>{{ verdictMeaning(verdict, summary.analysis) }}</dd>
        </template>
      </dl>
    </FoldAway>
  </PanelCard>
</template>
