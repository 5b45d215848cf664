<script setup lang="ts">
import { computed, ref } from 'vue';
import { forestChart } from '#shared/charts/forest';
import { MOST_ROWS } from '#shared/charts/row-frame';
import { formatCount } from '#shared/format';
import type { Summary } from '#shared/results/summary';
import { auditRows, mainRows, tellingRows } from '#shared/wording/audit-rows';
import ChartCard from '../charts/ChartCard.vue';
import { theme } from '../charts/theme';
import SegmentedChoice from '../parts/SegmentedChoice.vue';

/** Past this, small combinations stretch the axis with their wide intervals, and push it off the screen. */
const MOST_UNFOLDED = 16;

const props = defineProps<{ summary: Summary }>();
const emit = defineEmits<{ rows: [label: string] }>();

const unfolded = ref(false);
const all = computed(() => auditRows(props.summary).filter(({ kind }) => kind !== 'class'));
const main = computed(() => (all.value.length > MOST_UNFOLDED ? tellingRows(all.value) : all.value));
const views = computed(() => [
  { value: false, label: 'Main groups' },
  { value: true, label: `All ${formatCount(all.value.length - 1)}` },
]);
const chart = computed(() => {
  const rows = mainRows(unfolded.value ? all.value : main.value, MOST_ROWS);
  return forestChart(props.summary, theme.value, { rows, of: all.value });
});
</script>

<template>
  <ChartCard :chart="chart" @pick="$event.group !== undefined && emit('rows', $event.group)">
    <template v-if="main.length < all.length" #actions>
      <SegmentedChoice v-model="unfolded" label="Groups drawn" :choices="views" />
    </template>
    <template #note>Click a group to see its rows.</template>
  </ChartCard>
</template>
