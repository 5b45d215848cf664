<script setup lang="ts">
import { computed } from 'vue';
import { formatCount, formatName, formatNumber, formatValue } from '#shared/format';
import type { ColumnInfo } from '#shared/table-info';
import { levelsOf } from '../settings/roles';
import { isoDay } from './iso-day';

const HEIGHT = 18;
const WIDTH = 64;
const MOST_BARS = 20;

const props = defineProps<{ column: ColumnInfo }>();

const bars = computed(() => {
  const { histogram, levels = [], distinct } = props.column;
  const counts = histogram && distinct > 2 ? histogram : levels.slice(0, MOST_BARS).map(([, count]) => count);
  const step = Math.min(WIDTH / counts.length, 12);
  const most = Math.max(...counts);
  return counts.map((count, i) => {
    const height = count ? Math.max(1, (HEIGHT * count) / most) : 0;
    return { x: i * step, y: HEIGHT - height, width: step - (step > 4 ? 1.5 : 0.5), height };
  });
});

const words = computed(() => {
  const { type, min, max, distinct } = props.column;
  const end = (value: number): string =>
    type === 'date' ? isoDay(value) : formatValue(value).length < 8 ? formatValue(value) : formatNumber(value);
  if (min != null && max != null && (distinct !== 2 || type === 'date'))
    return min === max ? `always ${end(min)}` : `${end(min)} to ${end(max)}`;
  if (type === 'text') return 'nearly all different';
  if (!distinct) return 'empty';
  const levels = levelsOf(props.column)
    .slice(0, 6)
    .map((level) => formatName(level, Infinity));
  return `${distinct > 2 ? `${formatCount(distinct)}: ` : ''}${levels.join(', ')}`;
});
</script>

<template>
  <span class="line values">
    <svg :width="WIDTH" :height="HEIGHT" aria-hidden="true">
      <rect v-for="(bar, i) in bars" :key="i" v-bind="bar" />
    </svg>
    <span class="name one-line hint" :title="words">{{ words }}</span>
  </span>
</template>

<style scoped>
svg {
  flex: none;
  fill: var(--accent);
  opacity: 0.65;
}

.values .name {
  max-width: max(150px, 12vw);
}
</style>
