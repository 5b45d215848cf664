<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Chart } from '#shared/charts/chart';
import { driftChart } from '#shared/charts/drift';
import { classChart } from '#shared/charts/forest';
import { recallChart } from '#shared/charts/recall';
import { stabilityChart } from '#shared/charts/stability';
import type { Fix } from '#shared/problem';

import type { Summary } from '#shared/results/summary';
import { isWholeClass } from '#shared/wording/audit-rows';
import { hasAudit } from '#shared/wording/terms';
import { fallsShort } from '#shared/wording/verdicts';
import ChartCard from '../charts/ChartCard.vue';
import { ownTurn } from '../charts/own-turn';
import { theme } from '../charts/theme';
import PanelCard from '../parts/PanelCard.vue';
import WarningList from '../parts/WarningList.vue';
import AuditTables from './AuditTables.vue';
import CellGrid from './CellGrid.vue';
import FindingCard from './FindingCard.vue';
import ForestCard from './ForestCard.vue';
import HiddenGroups from './HiddenGroups.vue';
import RunFacts from './RunFacts.vue';

const props = defineProps<{ summary: Summary }>();

const emit = defineEmits<{ fix: [fix: Fix]; rows: [label: string] }>();

/** The tables lie below the fold, and follow the finding by a frame. */
const tablesDue = ref(false);
void ownTurn().then(() => (tablesDue.value = true));

const notes = computed(() => props.summary.warnings.filter(({ serious }) => !serious));
const charts = computed(() => [recallChart(props.summary, theme.value), briefClassChart()]);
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

/** Classes within groups can run to dozens of lines. The Sets step draws them all. */
function briefClassChart(): Chart | undefined {
  const groups = props.summary.groups.filter((group) => isWholeClass(group) || fallsShort(group.verdict));
  const chart = classChart({ ...props.summary, groups }, theme.value);
  return chart && { ...chart, note: `${chart.note} A class within a group is drawn here only if it falls short.` };
}

function showRows(label: string | undefined): void {
  if (label !== undefined) emit('rows', label);
}
</script>

<template>
  <FindingCard :summary="summary" @fix="emit('fix', $event)" />
  <template v-if="hasAudit(summary)">
    <ForestCard :summary="summary" @rows="showRows" />
    <ChartCard v-for="(chart, i) in charts" :key="i" :chart="chart" @pick="showRows($event.group)" />
  </template>
  <HiddenGroups :summary="summary" @fix="emit('fix', $event)" />
  <PanelCard v-if="notes.length" title="Worth knowing">
    <WarningList :warnings="notes" :frozen="!!summary.applied" @fix="emit('fix', $event)" />
  </PanelCard>
  <template v-if="tablesDue && hasAudit(summary)">
    <AuditTables :summary="summary" @rows="showRows" />
    <CellGrid :summary="summary" @rows="showRows" />
  </template>
  <ChartCard :chart="stability" />
  <ChartCard v-for="(chart, i) in drift" :key="i" :chart="chart" />
  <RunFacts v-if="!summary.applied" :summary="summary" />
</template>
