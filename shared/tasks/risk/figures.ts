import type { Figures } from '../../results/figures';
import { type Declarations, optional } from '../../results/rests-on';

/** These rest on each of a group's four counts, so `minCell` hides them wherever it is set. */
export const RISK_FIGURES = {
  risk: optional('riskCounts'),
  ruleIn: optional('riskCounts'),
} satisfies Declarations<Pick<Figures, 'risk' | 'ruleIn'>>;
