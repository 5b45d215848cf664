<script setup lang="ts">
import { computed } from 'vue';
import { compareChart } from '#shared/charts/compare';
import { viewOf } from '#shared/tasks/views';
import { challengerFindings } from '#shared/wording/challenger-finding';
import ChartCard from '../charts/ChartCard.vue';
import { theme } from '../charts/theme';
import ComparisonCards from '../coverage/ComparisonCards.vue';
import ResultLayout from '../frame/ResultLayout.vue';
import NoteBox from '../parts/NoteBox.vue';
import PanelCard from '../parts/PanelCard.vue';
import { useCompare } from '../stores/compare';
import { useNavigation } from '../stores/navigation';
import { useRun } from '../stores/run';
import { describeRuns } from './describe';
import RunTable from './RunTable.vue';
import { trialsOf } from './trials';

const compare = useCompare();
const navigation = useNavigation();
const run = useRun();

/** Runs of another task measure other things, so they wait until it is chosen again. */
const runs = computed(() =>
  compare.runs.filter(({ summary }) => summary.analysis.task === run.result?.summary.analysis.task),
);
const described = computed(() => describeRuns(runs.value));
const trials = computed(() => trialsOf(run.last!.job.settings, run.last!.result.summary.analysis));
const chart = computed(() => {
  const named = runs.value.map(({ number, summary }, i) => ({
    name: `${number}. ${described.value.names[i]}`,
    summary,
  }));
  return named.length > 1 ? compareChart(named, theme.value) : undefined;
});
</script>

<template>
  <ResultLayout v-slot="{ result }" icon="compare">
    <template v-if="result.summary.challengers">
      <PanelCard title="Challengers">
        <p v-for="{ headline } in challengerFindings(result.summary)" :key="headline">{{ headline }}</p>
      </PanelCard>
      <ComparisonCards :summary="result.summary" @rows="navigation.showRows" />
    </template>
    <PanelCard
      title="This analysis’s runs"
      :hint="
        runs.length > 1
          ? described.shared && `In common: ${described.shared}`
          : 'Each run with other settings is added here.'
      "
    >
      <template v-if="trials.length" #actions>
        <button class="primary" :aria-disabled="compare.trying" @click="compare.tryOut(run.last!.job, trials)">
          {{ viewOf(result.summary).trials.label }}
        </button>
      </template>
      <RunTable :runs="runs" :names="described.names" />
      <NoteBox v-for="{ label, problem } in compare.refusals" :key="label" tone="info">
        <strong>{{ label }}</strong> could not be tried. {{ problem.message }}
      </NoteBox>
      <p v-if="runs.length > 1" class="hint">
        Picking the best of many runs by their test rows flatters it a little, so the report says how many were tried.
        The automatic choice looks at train rows only.
      </p>
    </PanelCard>
    <ChartCard :chart="chart" />
    <p v-if="!result.summary.challengers" class="hint">
      To test a second model on the same rows, choose “Compare with another model” under
      <button class="link" @click="navigation.go('method')">the method’s settings</button>.
    </p>
  </ResultLayout>
</template>
