import type { Component } from 'vue';
import type { TaskName } from '#shared/analysis/schema';
import CutoffPanel from '../tasks/risk/CutoffPanel.vue';

/** A task's own interactive panel, under the finding. It is given the `summary`, and may emit a `fix`. */
export const TASK_PANELS: Partial<Record<TaskName, Component>> = { risk: CutoffPanel };
