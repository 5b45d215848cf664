<script setup lang="ts">
import { computed } from 'vue';
import { formatGroup, formatSeconds, NO_FIGURE } from '#shared/format';
import { weakestGroup, weakestOfRuns } from '#shared/wording/key-figures';
import { capitalised, costFigure, costText, rateScale, termsFor } from '#shared/wording/terms';
import { runAndShow } from '../frame/actions';
import ScrollTable from '../parts/ScrollTable.vue';
import VerdictWord from '../parts/VerdictWord.vue';
import type { ComparedRun } from '../stores/compare';
import { fingerprint } from '../stores/fingerprint';
import { useRun } from '../stores/run';

const props = defineProps<{ runs: ComparedRun[]; names: string[] }>();

const latest = useRun();
const first = computed(() => props.runs[0].summary.analysis);
/** Runs of one task can audit different rates, and each must then name its own. */
const rates = computed(() => new Set(props.runs.map(({ summary }) => termsFor(summary.analysis).rate)));
const weak = computed(() => weakestOfRuns(props.runs.map(({ summary }) => summary)));
const lines = computed(() =>
  props.runs.map((run) => {
    const { analysis, overall } = run.summary;
    return {
      run,
      analysis,
      overall,
      scale: rateScale(analysis),
      weakest: weakestGroup(run.summary),
      size: costText(analysis, overall),
      shown: run.fingerprint === fingerprint(latest.last!.job),
    };
  }),
);

function use({ job }: ComparedRun): void {
  latest.restore(job);
  void runAndShow();
}
</script>

<template>
  <ScrollTable label="Runs">
    <thead>
      <tr>
        <th scope="col">Run</th>
        <th scope="col" class="number">{{ rates.size > 1 ? 'Audited rate' : capitalised(termsFor(first).rate) }}</th>
        <th scope="col" class="number">{{ weak.heading }}</th>
        <th scope="col">Its verdict</th>
        <th scope="col" class="number">{{ costFigure(first).label }}</th>
        <th scope="col" class="number">Time</th>
        <th scope="col"><span class="unseen">Action</span></th>
      </tr>
    </thead>
    <tbody>
      <tr
        v-for="({ run, analysis, overall, scale, weakest, size, shown }, i) in lines"
        :key="run.number"
        :class="{ shown }"
      >
        <th scope="row">
          <span class="muted">{{ run.number }}.</span> {{ names[i] }}
        </th>
        <td class="number">
          <span v-if="rates.size > 1" class="hint">{{ termsFor(analysis).rate }}&nbsp;</span>{{ scale.text(overall) }}
        </td>
        <td class="number">
          <template v-if="weakest">
            <span class="line weakest"
              ><span class="name hint">{{ formatGroup(weakest.label, Infinity) }}</span
              >{{ scale.text(weakest) }}</span
            >
          </template>
          <template v-else>{{ NO_FIGURE }}</template>
        </td>
        <td><VerdictWord v-if="weakest" :verdict="weakest.verdict" :analysis="analysis" /></td>
        <td class="number">
          {{ size }}
          <div v-if="overall.unbounded" class="hint">some rows have no {{ termsFor(analysis).threshold }}</div>
        </td>
        <td class="number">{{ formatSeconds(run.seconds) }}</td>
        <td class="number">
          <span v-if="shown" class="hint">In use</span>
          <button v-else class="link" :aria-label="`Use run ${run.number}`" @click="use(run)">Use</button>
        </td>
      </tr>
    </tbody>
  </ScrollTable>
  <p v-if="weak.note" class="hint">{{ weak.note }}</p>
</template>

<style scoped>
tr.shown {
  background: var(--accent-soft);
}

.weakest {
  justify-content: end;
}

.weakest .name {
  max-width: 160px;
  text-align: right;
}

tbody th {
  min-width: 140px;
  overflow-wrap: anywhere;
}
</style>
