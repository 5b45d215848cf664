<script setup lang="ts">
import { computed } from 'vue';
import type { ReportOptions } from '#shared/analysis/schema';
import type { ResultSource } from '#shared/session';
import ResultLayout from '../frame/ResultLayout.vue';
import StaleNote from '../frame/StaleNote.vue';
import type { Choice } from '../parts/choice';
import EmptyState from '../parts/EmptyState.vue';
import NoteBox from '../parts/NoteBox.vue';
import SegmentedChoice from '../parts/SegmentedChoice.vue';
import StepLayout from '../parts/StepLayout.vue';
import { useApply } from '../stores/apply';
import { useDraft } from '../stores/draft';
import { useNavigation } from '../stores/navigation';
import { useRun } from '../stores/run';
import ExportPanel from './ExportPanel.vue';
import ReportFields from './ReportFields.vue';
import ReportPreview from './ReportPreview.vue';

const SOURCES: Choice<ResultSource>[] = [
  { value: 'run', label: 'The latest run' },
  { value: 'applied', label: 'The applied calibration' },
];

const draft = useDraft();
const run = useRun();
const apply = useApply();
const navigation = useNavigation();

const both = computed(() => !!run.result && !!apply.result);
const of = computed(() => (both.value ? navigation.reportOf : apply.result ? 'applied' : 'run'));
const refused = computed(
  () => apply.dataProblem && apply.dataName && `The calibration could not be applied to ${apply.dataName}`,
);
const result = computed(() => (of.value === 'run' ? run : apply).result);
const options = computed(() => (of.value === 'run' ? (draft.settings.report ?? {}) : apply.report));

function change(part: ReportOptions): void {
  const report = { ...options.value, ...part };
  if (of.value === 'run') draft.change({ report });
  else apply.report = report;
}
</script>

<template>
  <StepLayout v-if="result">
    <template #settings>
      <ReportFields :options="options" @change="change" />
      <hr />
      <ExportPanel :of="of" :report="options" />
    </template>
    <SegmentedChoice v-if="both" v-model="navigation.reportOf" label="Report on" :choices="SOURCES" />
    <NoteBox v-if="refused && of === 'run'" tone="warning"
      >{{ refused }}. This is the report of the latest run.</NoteBox
    >
    <StaleNote v-if="of === 'run'" />
    <ReportPreview :of="of" :result="result" :report="options" />
  </StepLayout>
  <StepLayout v-else-if="refused">
    <EmptyState icon="report" title="Nothing to report" :text="`${refused}.`">
      <button class="primary" @click="navigation.go('apply')">See why</button>
    </EmptyState>
  </StepLayout>
  <ResultLayout v-else icon="report" />
</template>
