<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue';
import { countOf, formatCount, formatGroup, formatName, formatNumber, formatPercent } from '#shared/format';
import type { RowDetail, RowSource } from '#shared/results/rows';
import type { Summary } from '#shared/results/summary';
import { viewOf } from '#shared/tasks/views';
import { termsFor } from '#shared/wording/terms';
import { ask } from '../ask';
import ScrollTable from '../parts/ScrollTable.vue';

const props = defineProps<{ source: RowSource; row: number; summary: Summary; remarks?: string[] }>();
const detail = shallowRef<RowDetail>();

watch(
  [() => props.row, () => props.summary],
  async ([row]) => {
    const outcome = await ask('rowDetail', { source: props.source, row });
    if (row === props.row) detail.value = outcome.ok ? outcome.value : undefined;
  },
  { immediate: true },
);

function thresholdText({ threshold, rank, calibrationRows }: RowDetail['thresholds'][number]): string {
  if (threshold === null)
    return calibrationRows ? `None: the answer combines ${countOf(calibrationRows, 'held-out score')}` : 'None';
  if (threshold === Infinity) return `∞: too few calibration rows (${formatCount(calibrationRows)})`;
  // Without a rank, the threshold was fitted to all of the calibration rows, and not to the row's own stratum.
  if (rank === null) return formatNumber(threshold, 4);
  return `${formatNumber(threshold, 4)}, rank ${formatCount(rank)} of ${countOf(calibrationRows, 'calibration row')}`;
}

const byClass = computed(() => detail.value?.thresholds.filter((entry) => entry.class !== undefined) ?? []);
const facts = computed(() => {
  const { row, group, prediction, u, thresholds } = detail.value!;
  const lines = {
    Row: formatCount(row),
    Group: formatGroup(group, Infinity),
    ...(viewOf(props.summary).rowFacts?.(detail.value!, props.summary) ?? {
      [termsFor(props.summary.analysis).outputHeading]: prediction != null && formatNumber(prediction, 4),
      'Difficulty (u)': u != null && props.summary.analysis.u.kind !== 'none' && formatNumber(u, 4),
      'Threshold (q)': !byClass.value.length && thresholds[0] && thresholdText(thresholds[0]),
    }),
  };
  return Object.entries(lines).filter(([, text]) => text);
});
</script>

<template>
  <div v-if="detail" class="detail" role="group" aria-label="The selected row">
    <dl class="row">
      <div v-for="[name, text] in facts" :key="name">
        <dt class="hint">{{ name }}</dt>
        <dd>{{ text }}</dd>
      </div>
    </dl>
    <p v-for="remark in remarks" :key="remark">{{ remark }}</p>
    <ScrollTable v-if="byClass.length" label="Each class">
      <thead>
        <tr>
          <th scope="col">Class</th>
          <th scope="col" class="number">Probability</th>
          <th scope="col">In the set</th>
          <th scope="col">Threshold (q)</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="entry in byClass" :key="entry.class">
          <th scope="row">{{ formatName(entry.class!, Infinity) }}</th>
          <td class="number">{{ formatPercent(entry.probability) }}</td>
          <td><strong v-if="entry.inSet">Yes</strong><template v-else>No</template></td>
          <td>{{ thresholdText(entry) }}</td>
        </tr>
      </tbody>
    </ScrollTable>
  </div>
</template>

<style scoped>
.detail {
  --table-height: 132px;

  display: grid;
  gap: var(--space-1);
  padding-inline: var(--space-1);
}

dl.row {
  gap: var(--space-1) var(--space-5);
}

th,
td {
  height: 24px;
}
</style>
