import { defineStore } from 'pinia';
import { ref } from 'vue';
import type { Step } from '#shared/bridge';

import type { ResultSource } from '#shared/session';

export const useNavigation = defineStore('navigation', () => {
  const step = ref<Step>('start');
  /** What the results step shows, and the group to which its rows are narrowed. */
  const resultsView = ref<'charts' | 'test' | 'new'>('charts');
  const rowsOf = ref<string>();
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

  /** The test rows of the group with this label, or everyone's. */
  function showRows(group?: string): void {
    step.value = 'results';
    resultsView.value = 'test';
    rowsOf.value = group;
  }

  /** By default, on the step that is showing. */
  function openHelp(topic = `step:${step.value}`): void {
    helpTopic.value = topic;
    helpOpen.value = true;
  }

  return { step, resultsView, rowsOf, reportOf, helpOpen, helpTopic, go, showRows, openHelp };
});
