<script setup lang="ts">
import { computed, ref } from 'vue';
import { driftChart } from '#shared/charts/drift';
import { stabilityChart } from '#shared/charts/stability';
import type { Fix } from '#shared/problem';
import type { Summary } from '#shared/results/summary';
import { viewOf } from '#shared/tasks/views';
import { isMonitored } from '#shared/wording/monitoring';
import { hasAudit, termsFor } from '#shared/wording/terms';
import ChartCard from '../charts/ChartCard.vue';
import { ownTurn } from '../charts/own-turn';
import { theme } from '../charts/theme';
import PanelCard from '../parts/PanelCard.vue';
import WarningList from '../parts/WarningList.vue';
import AuditTables from './AuditTables.vue';
import CellGrid from './CellGrid.vue';
import ComparisonCards from './ComparisonCards.vue';
import FindingCard from './FindingCard.vue';
import ForestCard from './ForestCard.vue';
import HiddenGroups from './HiddenGroups.vue';
import MonitoringCards from './MonitoringCards.vue';
import RunFacts from './RunFacts.vue';
import { TASK_PANELS } from './task-panels';

const props = defineProps<{ summary: Summary }>();

const emit = defineEmits<{ fix: [fix: Fix]; rows: [label: string] }>();

/** The tables lie below the fold, and follow the finding by a frame. */
const tablesDue = ref(false);
void ownTurn().then(() => (tablesDue.value = true));

const notes = computed(() => props.summary.warnings.filter(({ serious }) => !serious));
const charts = computed(() => viewOf(props.summary).auditCharts?.(props.summary, theme.value) ?? []);
const stability = computed(() => stabilityChart(props.summary, theme.value));
// A random split's test rows are like its calibration rows by construction, so that chart waits for a surprise.
const drift = computed(() =>
  props.summary.drift
    .filter(
      ({ rows, tests }) =>
        rows === 'new' || props.summary.analysis.split.kind !== 'random' || tests.some((test) => test.drifted),
    )
    .map((comparison) => driftChart(comparison, theme.value)),
);

function showRows(label: string | undefined): void {
  if (label !== undefined) emit('rows', label);
}
</script>

<template>
  <FindingCard :summary="summary" @fix="emit('fix', $event)" />
  <MonitoringCards v-if="isMonitored(summary)" :summary="summary"><slot name="after-alarms" /></MonitoringCards>
  <component
    :is="TASK_PANELS[summary.analysis.task]"
    v-if="TASK_PANELS[summary.analysis.task]"
    :summary="summary"
    @fix="emit('fix', $event)"
  />
  <ForestCard v-if="hasAudit(summary)" :summary="summary" @rows="showRows" />
  <ChartCard v-for="(chart, i) in charts" :key="i" :chart="chart" @pick="showRows($event.group)" />
  <ComparisonCards :summary="summary" @rows="showRows" />
  <HiddenGroups :summary="summary" @fix="emit('fix', $event)" />
  <PanelCard v-if="notes.length" title="Worth knowing">
    <WarningList :warnings="notes" :frozen="!!summary.applied" @fix="emit('fix', $event)" />
  </PanelCard>
  <template v-if="tablesDue">
    <AuditTables :summary="summary" @rows="showRows" />
    <CellGrid v-if="hasAudit(summary) && termsFor(summary.analysis).hasRate" :summary="summary" @rows="showRows" />
  </template>
  <ChartCard :chart="stability" />
  <ChartCard v-for="(chart, i) in drift" :key="i" :chart="chart" />
  <RunFacts v-if="!summary.applied" :summary="summary" />
</template>
