<script setup lang="ts">
import { computed, ref } from 'vue';
import { forestOf } from '#shared/tasks/views';
import { MOST_ROWS } from '#shared/charts/row-frame';
import { formatCount } from '#shared/format';
import type { Summary } from '#shared/results/summary';
import { auditRows, mainRows, tellingRows } from '#shared/wording/audit-rows';
import ChartCard from '../charts/ChartCard.vue';
import { theme } from '../charts/theme';
import SegmentedChoice from '../parts/SegmentedChoice.vue';

/** Past this, small combinations stretch the axis with their wide intervals, and push it off the screen. */
const MOST_UNFOLDED = 16;
/** A longer plot would stall the window, and be too tall to save as a PNG. */
const MOST_ON_REQUEST = 401;

const props = defineProps<{ summary: Summary }>();
const emit = defineEmits<{ rows: [label: string] }>();

const unfolded = ref(false);
const all = computed(() => auditRows(props.summary).filter(({ kind }) => kind !== 'class'));
const main = computed(() => mainRows(all.value.length > MOST_UNFOLDED ? tellingRows(all.value) : all.value, MOST_ROWS));
const most = computed(() => mainRows(all.value, MOST_ON_REQUEST));
const views = computed(() => {
  const [drawn, groups] = [most, all].map(({ value }) => formatCount(value.length - 1));
  return [
    { value: false, label: 'Main groups' },
    { value: true, label: drawn === groups ? `All ${groups}` : `${drawn} of ${groups}` },
  ];
});
const chart = computed(() =>
  forestOf(props.summary, theme.value, { rows: unfolded.value ? most.value : main.value, of: all.value }),
);
</script>

<template>
  <ChartCard :chart="chart" @pick="$event.group !== undefined && emit('rows', $event.group)">
    <template v-if="main.length < all.length" #actions>
      <SegmentedChoice v-model="unfolded" label="Groups drawn" :choices="views" />
    </template>
    <template #note>Click a group to see its rows.</template>
  </ChartCard>
</template>
