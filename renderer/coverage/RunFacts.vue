<script setup lang="ts">
import { computed } from 'vue';
import { countOf, formatCount, formatNumber, formatPercent } from '#shared/format';
import type { Summary } from '#shared/results/summary';
import { guaranteeOf } from '#shared/wording/guarantee';
import { sizeOf, termsFor } from '#shared/wording/terms';
import { describeRecipe } from '../compare/describe';
import FoldAway from '../parts/FoldAway.vue';
import PanelCard from '../parts/PanelCard.vue';
import ScrollTable from '../parts/ScrollTable.vue';

const props = defineProps<{ summary: Summary }>();

function partsOf({ train, calibration, test }: Record<'train' | 'calibration' | 'test', number>): string {
  return `${formatCount(train)} train, ${formatCount(calibration)} calibration, ${formatCount(test)} test`;
}

const raced = computed(() => props.summary.race?.candidates.some(({ figure }) => Number.isFinite(figure)));

const facts = computed(() => {
  const { analysis, rows, flow, overall, sizeWithoutU, surrogate } = props.summary;
  const { size } = termsFor(analysis);
  const leftOut = [
    ...flow.filters.map(({ condition, removed }) => `${formatCount(removed)} by the filter ${condition}`),
    ...flow.exclusions.filter(({ rows }) => rows).map(({ reason, rows }) => `${formatCount(rows)}: ${reason}`),
  ];
  const lines = {
    Recipe: describeRecipe(analysis),
    Guarantee: guaranteeOf(analysis, props.summary.warnings).statement,
    Rows: `${formatCount(rows.read)} read: ${partsOf(rows)}`,
    Patients: flow.units && `${partsOf(flow.units)}; calibration and the audit count one row of each`,
    'Left out': leftOut.join('; '),
    'Effect of u':
      sizeWithoutU != null &&
      `Mean ${size} ${formatNumber(sizeOf(overall))}, against ${formatNumber(sizeWithoutU)} with no u`,
    Surrogate:
      surrogate &&
      `On ${countOf(surrogate.rows, 'test row')}: coverage ${formatPercent(surrogate.coverage)} (its teacher’s ${formatPercent(surrogate.teacherCoverage)}), ` +
        `mean ${size} ${formatNumber(surrogate.size)} (${formatNumber(surrogate.teacherSize)}), mean gap from the teacher ${formatNumber(surrogate.error)}, ` +
        `at ${formatNumber(surrogate.speedUp, 2)} times its speed`,
  };
  return Object.entries(lines).filter(([, text]) => text);
});
</script>

<template>
  <PanelCard title="How this was worked out">
    <dl class="facts">
      <template v-for="[name, text] in facts" :key="name">
        <dt>{{ name }}</dt>
        <dd>{{ text }}</dd>
      </template>
    </dl>
    <FoldAway v-if="summary.race" title="What the automatic choice tried" :note="`Chosen: ${summary.race.chosen}`">
      <p class="hint">{{ summary.race.criterion }}</p>
      <ScrollTable label="Candidates">
        <thead>
          <tr>
            <th scope="col">{{ raced ? 'Candidate, best first' : 'Part' }}</th>
            <th v-if="raced" scope="col" class="number">Figure</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="({ name, figure }, i) in summary.race.candidates" :key="i">
            <th scope="row">{{ name }}</th>
            <td v-if="raced" class="number">{{ formatNumber(figure, 4) }}</td>
          </tr>
        </tbody>
      </ScrollTable>
    </FoldAway>
  </PanelCard>
</template>
