<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Summary } from '#shared/results/summary';
import { auditColumnsOf, viewOf } from '#shared/tasks/views';
import { groupColumn, pooledColumns } from '#shared/wording/audit-columns';
import { auditRows } from '#shared/wording/audit-rows';
import { hasAudit } from '#shared/wording/terms';
import { possibleVerdicts, verdictMeaning } from '#shared/wording/verdicts';
import FoldAway from '../parts/FoldAway.vue';
import PanelCard from '../parts/PanelCard.vue';
import SegmentedChoice from '../parts/SegmentedChoice.vue';
import VerdictWord from '../parts/VerdictWord.vue';
import PartList from './PartList.vue';
import SortableAudit from './SortableAudit.vue';

const props = defineProps<{ summary: Summary }>();
const emit = defineEmits<{ rows: [label: string] }>();

const wanted = ref<string>();
const parts = computed(() => viewOf(props.summary).parts(props.summary));
const tables = computed(() => {
  const audit = [
    { tab: 'Audit', columns: auditColumnsOf(props.summary) },
    { tab: 'Pooled beside balanced', columns: pooledColumns(props.summary) },
  ];
  const own = parts.value.flatMap(({ byGroup }) => byGroup ?? []);
  return [...(hasAudit(props.summary) ? audit : []), ...own].filter(({ columns }) => columns.length);
});
const table = computed(() => tables.value.find(({ tab }) => tab === wanted.value) ?? tables.value[0]);
const columns = computed(() => [groupColumn(props.summary, 70), ...table.value.columns]);
const rows = computed(() => auditRows(props.summary));
</script>

<template>
  <PanelCard v-if="table" title="Group by group">
    <template v-if="tables.length > 1" #actions>
      <SegmentedChoice
        label="Table"
        :choices="tables.map(({ tab }) => ({ value: tab, label: tab }))"
        :model-value="table.tab"
        @update:model-value="wanted = $event"
      />
    </template>
    <SortableAudit
      :key="table.tab"
      :label="table.tab"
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
  <PartList v-for="part in parts" :key="part.title" :part="part" />
</template>
