import type { Component } from 'vue';
import type { TaskName } from '#shared/analysis/schema';
import RiskModelFields from '../tasks/risk/RiskModelFields.vue';
import RiskSettings from '../tasks/risk/RiskSettings.vue';

/** A task's own arrangement of controls, in place of the usual one: for its model on Data, and beside its results. */
export const TASK_FIELDS: Partial<Record<TaskName, { model: Component; besideResults: Component }>> = {
  risk: { model: RiskModelFields, besideResults: RiskSettings },
};
