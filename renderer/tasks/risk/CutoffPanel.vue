<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { formatCount, formatGroup, formatPercent } from '#shared/format';
import type { Fix } from '#shared/problem';
import type { Summary } from '#shared/results/summary';
import { conditionText, isReversed, ruleText } from '#shared/tasks/risk/names';
import { perHundred } from '#shared/tasks/risk/rates';
import PanelCard from '../../parts/PanelCard.vue';
import ScrollTable from '../../parts/ScrollTable.vue';
import { useApply } from '../../stores/apply';
import { useRun } from '../../stores/run';
import { effectOf, firstStop, stopsOf, takingCutoff } from './cutoff-stops';

const props = defineProps<{ summary: Summary }>();
const emit = defineEmits<{ fix: [fix: Fix] }>();

const run = useRun();
const apply = useApply();
const plot = computed(() => [run.result, apply.result].find((each) => each?.summary === props.summary)?.plots.risk);
const stops = computed(() => (plot.value ? stopsOf(props.summary, plot.value) : []));
const place = ref(0);
const stop = computed(() => stops.value[place.value]);

const start = computed(() =>
  plot.value ? firstStop(stops.value, plot.value.groups[0], props.summary.analysis.alpha) : 0,
);

watch(stops, () => (place.value = start.value), { immediate: true, flush: 'sync' });

const lines = computed(() =>
  plot.value!.groups.map((group, i) => ({
    key: group.label,
    name: i === 0 ? 'Everyone' : formatGroup(group.label, Infinity),
    events: group.events,
    ...effectOf(group, stop.value.flagged[i]),
  })),
);

/** Who is flagged at the slider's place. A chance of no event is also put as a risk. */
const rule = computed(() => {
  const { cutoff, risk, inForce } = stop.value;
  const { analysis, cutoffRules } = props.summary;
  const own = inForce && ruleText(cutoffRules?.[0], analysis);
  const condition = own || conditionText(isReversed(analysis) ? '<=' : '>=', cutoff, analysis);
  const asRisk = risk !== undefined && isReversed(analysis) ? ` (a risk of ${formatPercent(risk)})` : '';
  return `Flag ${condition}${asRisk}`;
});
const spoken = computed(() => {
  const [{ missed, events }] = lines.value;
  return `${rule.value}: misses ${formatCount(missed)} of ${formatCount(events)} events`;
});
const taking = computed(() => takingCutoff(props.summary, stop.value.cutoff));
</script>

<template>
  <PanelCard
    v-if="stops.length > 1"
    title="Try another cut-off"
    hint="Drag it, or use the arrow keys. A cut-off picked here has no guarantee."
  >
    <template v-if="!summary.applied" #actions>
      <button :aria-disabled="place === start" @click="place = start">Reset</button>
      <button :aria-disabled="stop.inForce" @click="stop.inForce || emit('fix', taking)">{{ taking.label }}</button>
    </template>
    <div>
      <p class="line ends">
        <span class="hint">More alerts</span>
        <strong class="grow">{{ rule }}<span v-if="stop.inForce" class="hint"> · this result’s</span></strong>
        <span class="hint">More missed</span>
      </p>
      <input
        v-model.number="place"
        type="range"
        min="0"
        :max="stops.length - 1"
        aria-label="Cut-off to try"
        :aria-valuetext="spoken"
      />
    </div>
    <ScrollTable label="What this cut-off does" class="effects">
      <thead>
        <tr>
          <th scope="col" class="group">Group</th>
          <th scope="col" colspan="2" class="missed">Events missed</th>
          <th scope="col" class="number">Sensitivity</th>
          <th scope="col" class="number">Specificity</th>
          <th scope="col" class="number"><abbr title="The share of alerts that are events">PPV</abbr></th>
          <th scope="col" class="number alerts">Alerts per 100</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="line in lines" :key="line.key">
          <th scope="row" :title="line.name">{{ line.name }}</th>
          <td class="number">{{ formatCount(line.missed) }} of {{ formatCount(line.events) }}</td>
          <td>
            <div class="track"><div :style="{ scale: `${line.missRate ?? 0} 1` }" /></div>
          </td>
          <td class="number">{{ formatPercent(line.sensitivity) }}</td>
          <td class="number">{{ formatPercent(line.specificity) }}</td>
          <td class="number">{{ formatPercent(line.ppv) }}</td>
          <td class="number">{{ perHundred(line.flagRate) }}</td>
        </tr>
      </tbody>
    </ScrollTable>
  </PanelCard>
</template>

<style scoped>
.ends strong {
  font-size: 14px;
  text-align: center;
}

.ends .hint {
  font-weight: 400;
}

input {
  width: 100%;
  height: 24px;
  margin: var(--space-1) 0 0;
  accent-color: var(--accent);
  cursor: grab;
}

/* Fixed columns keep the figures still while they change. */
.effects :deep(table) {
  min-width: 560px;
  table-layout: fixed;
}

.group {
  width: 29%;
}

.alerts {
  width: 15%;
}

.missed {
  width: 25%;
  text-align: center;
}

tbody :is(th, td) {
  height: 26px;
}

tbody th {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

tbody tr:first-child > * {
  font-weight: 600;
}

.track,
.track div {
  height: 8px;
  background: var(--sunken);
}

.track div {
  background: var(--bad);
  transform-origin: left;
}
</style>
