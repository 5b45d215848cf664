import type { Figures } from '../results/figures';
import { AUDIT_FIGURES, type Declarations, type Display, type Figure } from '../results/rests-on';
import { SET_FIGURES } from './classification/figures';
import { OUTLIER_FIGURES } from './outliers/figures';
import { INTERVAL_FIGURES } from './regression/figures';
import { RISK_FIGURES } from './risk/figures';

/** Every figure of the audit. Under `minCell`, only what is declared here can leave the app. */
export const FIGURES = {
  ...AUDIT_FIGURES,
  ...INTERVAL_FIGURES,
  ...SET_FIGURES,
  ...OUTLIER_FIGURES,
  ...RISK_FIGURES,
} satisfies Declarations<Figures>;

/** The figures that are one number, and have a label. */
export type LabelledFigure = {
  [Key in keyof Figures]-?: Figures[Key] extends Figure ? ((typeof FIGURES)[Key] extends Display ? Key : never) : never;
}[keyof Figures];
