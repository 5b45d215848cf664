<script setup lang="ts">
import VChart from 'vue-echarts';
import type { Chart, ChartItem } from '#shared/charts/chart';
import '#shared/charts/echarts';

const INIT = { renderer: 'svg' } as const;
const UPDATE = { notMerge: true };

defineProps<{ chart: Chart }>();
const emit = defineEmits<{ pick: [item: ChartItem] }>();
</script>

<template>
  <VChart
    :option="chart.option"
    :init-options="INIT"
    :update-options="UPDATE"
    autoresize
    @click="emit('pick', ($event.data ?? {}) as ChartItem)"
  />
</template>
