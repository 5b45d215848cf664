import { refuse } from '../problem';
import { conflictsOf } from './compatibility';
import { withDefaults } from './complete';
import { parseWith } from './parse';
import { settingsSchema, type Analysis } from './schema';

/** Settings from outside, checked once and trusted after. */
export function checkSettings(given: unknown): Analysis {
  const settings = parseWith(settingsSchema, given);
  const [conflict] = conflictsOf(settings);
  return conflict ? refuse(conflict) : withDefaults(settings);
}
