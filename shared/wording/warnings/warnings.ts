import type { Warning } from '../../results/summary';
import type { WarningWords } from '../words';
import { SETTING_WARNINGS } from './settings';

const WARNINGS = {
  ...SETTING_WARNINGS,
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
