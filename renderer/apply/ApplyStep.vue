<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { formatCount, formatName } from '#shared/format';
import { isMonitored } from '#shared/wording/monitoring';
import AuditView from '../coverage/AuditView.vue';
import EmptyState from '../parts/EmptyState.vue';
import NoteBox from '../parts/NoteBox.vue';
import ProblemNote from '../parts/ProblemNote.vue';
import SegmentedChoice from '../parts/SegmentedChoice.vue';
import StepLayout from '../parts/StepLayout.vue';
import RowBrowser from '../rows/RowBrowser.vue';
import { useApply } from '../stores/apply';
import { useNavigation } from '../stores/navigation';
import CalibrationPanel from './CalibrationPanel.vue';
import JoinedFiles from './JoinedFiles.vue';
import NewRowsPanel from './NewRowsPanel.vue';
import PersonForm from './PersonForm.vue';
import RecalibrateCard from './RecalibrateCard.vue';

const MOST_DATE_COLUMNS = 2;

const apply = useApply();
const navigation = useNavigation();
const view = ref('finding');
const group = ref<string>();

const views = computed(() => [
  { value: 'finding', label: apply.result ? 'Finding' : 'A table' },
  ...(apply.result ? [{ value: 'rows', label: `Rows (${formatCount(apply.result.summary.rows.new)})` }] : []),
  { value: 'person', label: 'One person' },
]);

// New files lead to their finding or their problem. The list of rows stays for as long as there are rows.
watch([() => apply.files, () => apply.result], () => {
  if (view.value !== 'rows' || !apply.result) view.value = 'finding';
});

/** The button leaves with its note, so the focus moves to the pane that held it. */
function monitorBy(column: string, { target }: Event): Promise<void> {
  (target as HTMLElement).closest<HTMLElement>('[data-pane]')?.focus();
  return apply.monitorBy({ column, period: 'month' });
}

function showRows(label: string): void {
  group.value = label;
  view.value = 'rows';
}
</script>

<template>
  <StepLayout :results-first="!!apply.result">
    <template #settings>
      <CalibrationPanel />
      <hr />
      <NewRowsPanel />
      <JoinedFiles />
    </template>
    <ProblemNote v-if="apply.dataProblem && view !== 'person'" :problem="apply.dataProblem" @fix="apply.mend" />
    <div v-if="apply.calibration" class="row">
      <SegmentedChoice v-model="view" label="View" :choices="views" />
      <span class="grow" />
      <button v-if="apply.result && view !== 'person'" @click="navigation.go('report')">Report and export</button>
    </div>
    <PersonForm
      v-if="apply.calibration && view === 'person'"
      v-bind="apply.calibration"
      :applied="apply.result?.summary"
    />
    <template v-else-if="apply.last && apply.result">
      <NoteBox v-if="apply.lost || apply.last.data !== apply.files" tone="warning" class="delayed">
        <template v-if="apply.lost">The work was interrupted, so the rows and the report need it done again.</template>
        <template v-else>These results are still those of {{ apply.result.summary.data.file }}.</template>
        <template v-if="apply.lost" #actions>
          <button @click="apply.applyTo(apply.files, apply.reading)">Apply again</button>
        </template>
      </NoteBox>
      <NoteBox v-if="view === 'finding' && !apply.monitor && apply.dateColumns.length" tone="info">
        These rows have dates. Taken all together, they can hide a recent change.
        <template #actions>
          <button
            v-for="column in apply.dateColumns.slice(0, MOST_DATE_COLUMNS)"
            :key="column"
            @click="monitorBy(column, $event)"
          >
            Monitor by {{ formatName(column, 30) }}
          </button>
        </template>
      </NoteBox>
      <AuditView v-if="view === 'finding'" :summary="apply.result.summary" @rows="showRows">
        <template #after-alarms>
          <RecalibrateCard
            v-if="isMonitored(apply.result.summary) && apply.result.summary.monitored.alarms && !apply.lost"
            :summary="apply.result.summary"
          />
        </template>
      </AuditView>
      <RowBrowser v-else-if="!apply.lost" v-model:group="group" source="applied" :summary="apply.result.summary" />
    </template>
    <EmptyState
      v-else-if="apply.calibration"
      icon="apply"
      title="Drop in the new rows"
      text="Each gets its answer from the calibration as it was saved. If the files hold outcomes too, they are audited, and can be followed month by month."
    >
      <button class="primary" @click="apply.chooseFiles()">Choose the new rows…</button>
    </EmptyState>
    <EmptyState
      v-else
      icon="apply"
      title="Use a calibration on new rows"
      text="A calibration is a run, frozen and dated. Save one now, and next month it answers for new patients with no refitting."
    />
  </StepLayout>
</template>
