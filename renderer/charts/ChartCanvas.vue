<script setup lang="ts">
import { markRaw, shallowRef, watch } from 'vue';
import VChart from 'vue-echarts';
import type { Chart, ChartItem } from '#shared/charts/chart';
import '#shared/charts/echarts';
import { FONT_SIZE_ADJUST } from '#shared/charts/theme';
import { ownTurn } from './own-turn';

const INIT = { renderer: 'svg' } as const;
const UPDATE = { notMerge: true };

const props = defineProps<{ chart: Chart }>();
const emit = defineEmits<{ pick: [item: ChartItem] }>();
const drawn = shallowRef<Chart>();

watch(
  () => props.chart,
  async () => {
    await ownTurn();
    drawn.value = props.chart;
  },
  { immediate: true },
);
</script>

<template>
  <div class="canvas" :style="{ fontSizeAdjust: FONT_SIZE_ADJUST }" :aria-busy="drawn !== chart">
    <!-- A new height draws afresh, as resizing lags. A raw option is not walked by the deep watcher. -->
    <VChart
      v-if="drawn"
      :key="drawn.height"
      :option="markRaw(drawn.option)"
      :style="{ height: `${drawn.height}px` }"
      :init-options="INIT"
      :update-options="UPDATE"
      autoresize
      @click="emit('pick', ($event.data ?? {}) as ChartItem)"
    />
  </div>
</template>

<style scoped>
.canvas {
  height: 100%;
  overflow-y: clip;
}
</style>
