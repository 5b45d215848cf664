import { phraseOf } from '../../engine/data/name-words';
import type { Column } from '../../engine/data/table';
import { FEW } from './tally';

const PERSON = 'patient|pat|pt|subject|subj|usubj|participant|person|member|customer|client|user|respondent';
const RECORD = 'record|row|case|sample|specimen|encounter|admission|stay|claim|policy|account|serial|chart|study';

/** Names that mean an identifier whatever the values are. */
const CERTAIN = new RegExp(
  `^(id|uid|uuid|guid|pid|eid|seqn|mrn|ssn|nhs (no|number)|unnamed 0|row ?names?|cp row|(${PERSON}|${RECORD}) ?(id|identifier|key|#|no|nr|nbr|num|number))$`,
);
/** Names that mean one when there are many values: `site_id` with six is a category. */
const LIKELY = new RegExp(`^(${PERSON}|id .+|.+ (id|uid|uuid|guid|identifier|mrn))$`);
/** Names that mean one when no value repeats: `index` may also be a score, and `case` a diagnosis. */
const POSSIBLE = new RegExp(`^(${RECORD}|index|idx|obs|no|nr|#|key|name|level 0)$`);

/** Enough rows to tell an identifier from a measurement. */
const ROWS_SEEN = 5000;

function presentValues(column: Exclude<Column, { type: 'text' }>): number[] {
  if (column.type === 'category') return [...column.codes.subarray(0, ROWS_SEEN)].filter((code) => code >= 0);
  return [...column.values.subarray(0, ROWS_SEEN)].filter((value) => !Number.isNaN(value));
}

export function namesAnId(name: string): boolean {
  return [CERTAIN, LIKELY, POSSIBLE].some((names) => names.test(phraseOf({ name })));
}

/** Whether a column names rows or people, or is free text. Numbers need a telling name: a sorted measurement also counts up. */
export function isIdLike(column: Column, isUnnamedFirst: boolean): boolean {
  if (column.type === 'text' || isUnnamedFirst) return true;
  if (column.type === 'date') return false;
  const name = phraseOf(column);
  const isCounterName = /^(X|\.{3}1)$/.test(column.name);
  if (!isCounterName && !namesAnId(column.name)) return false;
  const values = presentValues(column);
  if (values.length === 0 || !values.every(Number.isInteger)) return false;
  if (CERTAIN.test(name)) return true;
  const distinct = column.type === 'category' ? column.levels.length : new Set(values).size;
  if (LIKELY.test(name)) return distinct > FEW || distinct === values.length;
  // R and readr call an unnamed column of row numbers `X` or `...1`; a lower-case `x` is a variable.
  if (isCounterName) return values.every((value, row) => value === row + values[0]) && values.length > FEW;
  return distinct >= values.length && distinct > FEW;
}
