import { foldName } from '#shared/names';

/** The words of a column's name, folded: `patientID`, `Patient_id` and `patient id` give the same two. */
export function wordsOf(name: string): string[] {
  return foldName(name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')).match(/[\p{L}\p{N}]+|#/gu) ?? [];
}

/** The same words with a space between, to match patterns against. */
export function phraseOf({ name }: { name: string }): string {
  return wordsOf(name).join(' ');
}
