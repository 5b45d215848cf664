<script setup lang="ts">
import { defineAsyncComponent, watch, watchEffect, type Component } from 'vue';
import type { Step } from '#shared/bridge';
import ApplyStep from '../apply/ApplyStep.vue';
import { warmUpCharts } from '../charts/warm-up';
import CompareStep from '../compare/CompareStep.vue';
import CoverageStep from '../coverage/CoverageStep.vue';
import DataStep from '../data/DataStep.vue';
import MethodStep from '../method/MethodStep.vue';
import ReportStep from '../report/ReportStep.vue';
import ResultsStep from '../results/ResultsStep.vue';
import StartStep from '../start/StartStep.vue';
import { useDraft } from '../stores/draft';
import { useNavigation } from '../stores/navigation';
import { useOpening } from '../stores/opening';
import { useTable } from '../stores/table';
import DropTarget from './DropTarget.vue';
import { listen } from './listen';
import MessageCorner from './MessageCorner.vue';
import StepList from './StepList.vue';
import TitleBar from './TitleBar.vue';

const HelpDialog = defineAsyncComponent(() => import('../help/HelpDialog.vue'));

const SCREENS: Record<Step, Component> = {
  start: StartStep,
  data: DataStep,
  method: MethodStep,
  coverage: CoverageStep,
  results: ResultsStep,
  apply: ApplyStep,
  compare: CompareStep,
  report: ReportStep,
};

const draft = useDraft();
const navigation = useNavigation();
const table = useTable();

window.equicover.onEvent(listen);
void useOpening().launch();

// Between the first table and its result, the window has time to spare.
watch(() => table.info, warmUpCharts, { once: true });

watchEffect(() => {
  const file = draft.current?.file ?? draft.current?.data;
  document.title = file ? `${file.name}${draft.unsaved ? ' (unsaved)' : ''} – Equicover` : 'Equicover';
});
</script>

<template>
  <div class="frame">
    <StepList />
    <main>
      <TitleBar />
      <div :key="`${navigation.step} ${draft.edition}`" class="screen">
        <component :is="SCREENS[navigation.step]" />
      </div>
      <MessageCorner />
    </main>
    <HelpDialog v-if="navigation.helpOpen" />
    <DropTarget />
  </div>
</template>

<style scoped>
.frame {
  display: flex;
  height: 100%;
}

main {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}

.screen {
  position: relative;
  flex: 1;
  min-height: 0;
  overflow-y: auto;
}

@media (width < 960px) {
  .frame {
    flex-direction: column;
  }
}
</style>
