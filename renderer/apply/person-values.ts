import type { PersonField, PersonValue } from '#shared/results/person';
import { type DecimalMark, readTypedNumber, type Typed } from '#shared/typed-number';

/** What a field's text stands for. Blank is unknown, and a date comes from its control as `2024-03-31`. */
export function readPersonValue({ type, levels }: PersonField, text: string, mark: DecimalMark): Typed<PersonValue> {
  if (text.trim() === '') return { value: null };
  if (levels) return { value: text };
  if (type === 'number') return readTypedNumber(text, mark);
  const time = Date.parse(text);
  return Number.isNaN(time) ? { refusal: `“${text}” is not a date.` } : { value: time };
}
