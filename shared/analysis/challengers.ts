import { TASKS } from '../specs/catalogue';
import type { Model } from './model';
import type { Analysis } from './schema';

/** The analysis with a challenger's model in place of its own, and all else alike. */
export function asChallenger<Given extends Analysis>(analysis: Given, model: Model): Given {
  return { ...analysis, ...TASKS[analysis.task].forChallenger?.(analysis, model), model, challengers: undefined };
}
