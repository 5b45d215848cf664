<script setup lang="ts">
import { computed } from 'vue';
import { comparisonChart } from '#shared/charts/comparisons';
import type { Summary } from '#shared/results/summary';
import { comparisonLists } from '#shared/wording/comparisons';
import ChartCard from '../charts/ChartCard.vue';
import { theme } from '../charts/theme';
import FoldAway from '../parts/FoldAway.vue';
import PartList from './PartList.vue';
import { sideBySideParts, testsPart } from '#shared/wording/comparison-tables';

const props = defineProps<{ summary: Summary }>();
const emit = defineEmits<{ rows: [label: string | undefined] }>();

const lists = computed(() => comparisonLists(props.summary));
const charts = computed(() => lists.value.map((list) => comparisonChart(list, props.summary, theme.value)));
</script>

<template>
  <ChartCard v-for="(chart, i) in charts" :key="i" :chart="chart" @pick="emit('rows', $event.group)" />
  <PartList v-for="(part, i) in sideBySideParts(summary)" :key="i" :part="part" />
  <FoldAway v-if="lists.length" title="The figures behind the comparison">
    <div class="stack">
      <PartList v-for="(list, i) in lists" :key="i" :part="testsPart(list, summary)" />
    </div>
  </FoldAway>
</template>
