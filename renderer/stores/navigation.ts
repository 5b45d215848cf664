import { defineStore } from 'pinia';
import { ref, shallowRef } from 'vue';
import type { Step } from '#shared/bridge';
import type { GroupFigures } from '#shared/results/figures';
import type { ResultSource } from '#shared/session';

export const useNavigation = defineStore('navigation', () => {
  const step = ref<Step>('start');
  /** What the results step shows, and the group to which its rows are narrowed. */
  const resultsView = ref<'charts' | 'test' | 'new'>('charts');
  const rowsOf = shallowRef<Pick<GroupFigures, 'by' | 'label'>>();
  /** Whose report is shown when there are two. */
  const reportOf = ref<ResultSource>('run');
  const helpOpen = ref(false);
  const helpTopic = ref<string>();

  function go(to: Step): void {
    if (to === 'report' && step.value !== to) reportOf.value = step.value === 'apply' ? 'applied' : 'run';
    step.value = to;
    resultsView.value = 'charts';
    rowsOf.value = undefined;
  }

  /** Everyone's test rows, or one group's. */
  function showRows(group?: Pick<GroupFigures, 'by' | 'label'>): void {
    step.value = 'results';
    resultsView.value = 'test';
    rowsOf.value = group;
  }

  function openHelp(topic?: string): void {
    helpTopic.value = topic ?? helpTopic.value;
    helpOpen.value = true;
  }

  return { step, resultsView, rowsOf, reportOf, helpOpen, helpTopic, go, showRows, openHelp };
});
