import type { Task } from '../analysis/schema';
import type { Summary } from '../results/summary';
import { setView } from './classification/view';
import { outlierView } from './outliers/view';
import { intervalView } from './regression/view';
import { riskView } from './risk/view';
import type { TaskView } from './view';

export const VIEWS: Record<Task, TaskView> = {
  regression: intervalView,
  classification: setView,
  outliers: outlierView,
  risk: riskView,
};

export function viewOf({ analysis }: Pick<Summary, 'analysis'>): TaskView {
  return VIEWS[analysis.task];
}
