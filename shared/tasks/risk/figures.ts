import type { Figures } from '../../results/figures';
import { type Declarations, optional } from '../../results/rests-on';

export const RISK_FIGURES = {
  // Its events, less the test rows, are the unbounded rows.
  risk: optional('testRows', 'unbounded'),
  // It is an audit of its own, whose figures are then hidden one by one.
  ruleIn: optional(),
} satisfies Declarations<Pick<Figures, 'risk' | 'ruleIn'>>;
