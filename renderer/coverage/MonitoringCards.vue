<script setup lang="ts">
import { computed, ref } from 'vue';
import { controlChart } from '#shared/charts/control';
import { formatCount } from '#shared/format';
import {
  alarmMethod,
  type MonitoredSummary,
  oneLookNote,
  seriesColumns,
  seriesInOrder,
  seriesNote,
} from '#shared/wording/monitoring';
import ChartCard from '../charts/ChartCard.vue';
import { theme } from '../charts/theme';
import FoldAway from '../parts/FoldAway.vue';
import NoteBox from '../parts/NoteBox.vue';
import PanelCard from '../parts/PanelCard.vue';
import ScrollTable from '../parts/ScrollTable.vue';

/** Charts are drawn a few at a time, as hundreds would stall the window. */
const AT_ONCE = 4;

const props = defineProps<{ summary: MonitoredSummary }>();

const drawn = ref(AT_ONCE);
const all = computed(() => (props.summary.monitored.periods.length > 0 ? seriesInOrder(props.summary) : []));
const columns = computed(() => seriesColumns(props.summary));
const charts = computed(() =>
  all.value.slice(0, drawn.value).map((series) => controlChart(series, props.summary, theme.value)),
);
</script>

<template>
  <template v-if="all.length">
    <template v-for="(chart, i) in charts" :key="i">
      <ChartCard :chart="chart" />
      <slot v-if="i === 0" />
    </template>
    <div v-if="drawn < all.length" class="row">
      <button @click="drawn += 2 * AT_ONCE">Show more charts</button>
      <span class="hint">{{ drawn }} of {{ formatCount(all.length) }} series are drawn.</span>
    </div>
    <PanelCard title="Every series">
      <ScrollTable label="Monitoring">
        <thead>
          <tr>
            <th v-for="{ heading, numeric } in columns" :key="heading" scope="col" :class="{ number: numeric }">
              {{ heading }}
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="series in all" :key="series.label">
            <th scope="row">{{ columns[0].cell(series) }}</th>
            <td v-for="{ heading, numeric, cell } in columns.slice(1)" :key="heading" :class="{ number: numeric }">
              {{ cell(series) }}
            </td>
          </tr>
        </tbody>
      </ScrollTable>
      <p class="hint">{{ seriesNote(summary) }}</p>
      <FoldAway v-if="alarmMethod(summary)" title="How the alarm works">
        <p>{{ alarmMethod(summary) }}</p>
      </FoldAway>
    </PanelCard>
    <NoteBox v-if="summary.monitored.logLimit !== null" tone="info">{{ oneLookNote(summary) }}</NoteBox>
  </template>
</template>

<style scoped>
td {
  white-space: nowrap;
}
</style>
