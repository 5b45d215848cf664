<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue';
import type { ChartItem } from '#shared/charts/chart';
import { coverageAlongChart } from '#shared/charts/slices';
import type { BandPlot, RunResult } from '#shared/results/plots';
import type { ResultSource } from '#shared/session';
import { viewOf } from '#shared/tasks/views';
import ChartCard from '../charts/ChartCard.vue';
import { theme } from '../charts/theme';
import { choicesOfNames, type Choice } from '../parts/choice';
import ChoiceSelect from '../parts/ChoiceSelect.vue';
import RowDetail from '../rows/RowDetail.vue';
import { useMessages } from '../stores/messages';
import { useWork } from '../stores/work';

const props = defineProps<{ of: ResultSource; result: RunResult; columns: string[] }>();
const emit = defineEmits<{ rows: [label: string] }>();

const analysis = computed(() => props.result.summary.analysis);
const view = computed(() => viewOf(props.result.summary));
const firstColumn = analysis.value.groups.at(0)?.column ?? props.columns.find((name) => name !== analysis.value.target);
/** null is the prediction, which only a task with a band chart has. */
const along = ref(view.value.bandChart ? null : (firstColumn ?? null));
const band = shallowRef<BandPlot>();
const pickedRow = ref<number>();

watch(
  [along, () => props.result],
  async ([column, result], _, onCleanup) => {
    let wanted = true;
    onCleanup(() => (wanted = false));
    if (column === null) return void (band.value = result.plots.band);
    const outcome = await useWork().perform('Drawing', 'band', { of: props.of, column });
    if (wanted) band.value = useMessages().valueOrShow(outcome) ?? band.value;
  },
  { immediate: true },
);

const alongChoices = computed<Choice<string | null>[]>(() => [
  ...(view.value.bandChart ? [{ value: null, label: 'The prediction' }] : []),
  ...choicesOfNames(props.columns),
]);
const alongCharts = computed(() => {
  if (!band.value) return [];
  const data = { band: band.value, analysis: analysis.value };
  return [
    view.value.bandChart?.(data, theme.value),
    band.value.column === null ? undefined : coverageAlongChart(data, theme.value),
  ].filter((chart) => !!chart);
});
const otherCharts = computed(() => {
  const { summary, plots } = props.result;
  const charts = view.value
    .resultCharts({ ...props.result, plots: { ...plots, band: undefined } }, theme.value)
    .filter((chart) => !!chart);
  const byGroup = view.value.groupChart?.(summary, theme.value);
  return byGroup ? charts.toSpliced(1, 0, byGroup) : charts;
});
const charts = computed(() =>
  view.value.bandChart ? [...alongCharts.value, ...otherCharts.value] : [...otherCharts.value, ...alongCharts.value],
);

function pick({ group, row }: ChartItem): void {
  if (row !== undefined) pickedRow.value = row;
  else if (group !== undefined) emit('rows', group);
}
</script>

<template>
  <ChartCard v-for="(chart, i) in charts" :key="i" :chart="chart" @pick="pick">
    <template v-if="chart === alongCharts[0] && columns.length" #actions>
      <label class="line along">
        <span class="hint">Along</span>
        <ChoiceSelect :choices="alongChoices" :value="along" @choose="along = $event" />
      </label>
    </template>
    <RowDetail
      v-if="chart === alongCharts[0] && pickedRow"
      :source="of === 'run' ? 'test' : 'applied'"
      :row="pickedRow"
      :summary="result.summary"
    />
  </ChartCard>
  <p v-if="!charts.length" class="muted">There is nothing to draw: no row has a finite answer.</p>
</template>

<style scoped>
.along span {
  flex: none;
}

.along select {
  width: 180px;
  min-height: 26px;
  padding-block: 2px;
}
</style>
