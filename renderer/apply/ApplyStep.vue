<script setup lang="ts">
import { computed, ref } from 'vue';
import { formatCount } from '#shared/format';

import AuditView from '../coverage/AuditView.vue';
import EmptyState from '../parts/EmptyState.vue';
import NoteBox from '../parts/NoteBox.vue';
import ProblemNote from '../parts/ProblemNote.vue';
import SegmentedChoice from '../parts/SegmentedChoice.vue';
import StepLayout from '../parts/StepLayout.vue';
import RowBrowser from '../rows/RowBrowser.vue';
import { useApply } from '../stores/apply';
import { useNavigation } from '../stores/navigation';
import { useOpening } from '../stores/opening';
import CalibrationPanel from './CalibrationPanel.vue';
import NewRowsPanel from './NewRowsPanel.vue';

const apply = useApply();
const opening = useOpening();
const navigation = useNavigation();
const view = ref('finding');
const group = ref<string>();

const views = computed(() => [
  { value: 'finding', label: 'Finding' },
  { value: 'rows', label: `Rows (${formatCount(apply.result?.summary.rows.new)})` },
]);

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
    </template>
    <ProblemNote
      v-if="apply.dataProblem"
      :problem="apply.dataProblem"
      @fix="apply.applyTo(apply.data!, { ...apply.reading, ...$event.settings.import })"
    />
    <template v-if="apply.last && apply.result">
      <NoteBox v-if="apply.lost || apply.last.data !== apply.data" tone="warning" class="delayed">
        <template v-if="apply.lost">The work was interrupted, so the rows and the report need it done again.</template>
        <template v-else>These results are still those of {{ apply.last.data.name }}.</template>
        <template v-if="apply.lost" #actions>
          <button @click="apply.applyTo(apply.data!, apply.reading)">Apply again</button>
        </template>
      </NoteBox>
      <div class="row">
        <SegmentedChoice v-model="view" label="View" :choices="views" />
        <span class="grow" />
        <button @click="navigation.go('report')">Report and export</button>
      </div>
      <AuditView v-if="view === 'finding'" :summary="apply.result.summary" @rows="showRows" />
      <RowBrowser v-else-if="!apply.lost" v-model:group="group" source="applied" :summary="apply.result.summary" />
    </template>
    <EmptyState
      v-else-if="apply.calibration"
      icon="apply"
      title="Drop in the new rows"
      text="Each gets its answer from the calibration as it was saved. If the file holds outcomes too, they are audited."
    >
      <button class="primary" @click="opening.choose('table')">Choose the new rows…</button>
    </EmptyState>
    <EmptyState
      v-else
      icon="apply"
      title="Use a calibration on new rows"
      text="A calibration is a run, frozen and dated. Save one now, and next month it answers for new patients with no refitting."
    />
  </StepLayout>
</template>
