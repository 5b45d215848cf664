import type { Warning } from '../../results/summary';
import type { WarningWords } from '../words';
import { CALIBRATION_WARNINGS } from './calibration';
import { CLASSIFICATION_WARNINGS } from './classification';
import { DATA_WARNINGS } from './data';
import { JOIN_WARNINGS } from './joins';
import { NEW_ROW_WARNINGS } from './new-rows';
import { OUTLIER_WARNINGS } from './outliers';
import { REGRESSION_WARNINGS } from './regression';
import { RESULT_WARNINGS } from './results';
import { RISK_WARNINGS } from './risk';
import { SETTING_WARNINGS } from './settings';

/** Every catalogue of warnings. */
const WARNINGS = {
  ...SETTING_WARNINGS,
  ...DATA_WARNINGS,
  ...JOIN_WARNINGS,
  ...CALIBRATION_WARNINGS,
  ...RESULT_WARNINGS,
  ...NEW_ROW_WARNINGS,
  ...REGRESSION_WARNINGS,
  ...CLASSIFICATION_WARNINGS,
  ...OUTLIER_WARNINGS,
  ...RISK_WARNINGS,
};

type Entries = typeof WARNINGS;

/** A warning as the engine gives it: a code, and the facts that its entry takes, if it takes any. */
export type CodedWarning = {
  [Code in keyof Entries]: Parameters<Entries[Code]> extends [infer Facts]
    ? { code: Code; facts: Facts }
    : { code: Code; facts?: undefined };
}[keyof Entries];

/** The facts are left behind: they may hold counts that `minCell` must withhold. */
export function wordWarning({ code, facts }: CodedWarning): Warning {
  const entry = WARNINGS[code] as (facts: unknown) => WarningWords;
  return { code, ...entry(facts) };
}
