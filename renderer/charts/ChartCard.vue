<script setup lang="ts">
import { defineAsyncComponent } from 'vue';
import type { Chart, ChartItem } from '#shared/charts/chart';
import { ask } from '../ask';
import AppIcon from '../parts/AppIcon.vue';
import PanelCard from '../parts/PanelCard.vue';
import { useMessages } from '../stores/messages';
import { theme } from './theme';

// ECharts is most of the page's code, and the first screens need none of it.
const ChartCanvas = defineAsyncComponent(() => import('./ChartCanvas.vue'));

const props = defineProps<{ chart: Chart | undefined }>();
const emit = defineEmits<{ pick: [item: ChartItem] }>();
const messages = useMessages();

async function save(format: 'png' | 'svg'): Promise<void> {
  const chart = props.chart!;
  const { chartPng, chartSvg } = await import('./chart-image');
  const content = format === 'png' ? await chartPng(chart, theme.value) : chartSvg(chart, theme.value);
  const name = chart.title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-');
  const file = messages.valueOrShow(await ask('saveChart', { name, format, content }));
  if (file) messages.announce(`Saved ${file.name}.`);
}
</script>

<template>
  <PanelCard v-if="chart" :title="chart.title" class="chart">
    <template #actions>
      <slot name="actions" />
      <span class="saves">
        <button class="quiet" :aria-label="`Save as PNG: ${chart.title}`" @click="save('png')">
          <AppIcon name="save" />PNG
        </button>
        <button class="quiet" :aria-label="`Save as SVG: ${chart.title}`" @click="save('svg')">SVG</button>
      </span>
    </template>
    <div role="img" :aria-label="chart.description" :style="{ height: `${chart.height}px` }">
      <ChartCanvas :chart="chart" @pick="emit('pick', $event)" />
    </div>
    <p v-if="chart.note || $slots.note" class="hint">{{ chart.note }} <slot name="note" /></p>
    <slot />
  </PanelCard>
</template>

<style scoped>
.chart.chart {
  gap: var(--space-1);
}

.saves {
  display: flex;

  font-size: var(--small);
}

.saves button {
  gap: var(--space-1);
}
</style>
