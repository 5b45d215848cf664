import type { Unmatched } from '../analysis/join';
import { formatCount, formatName } from '../format';
import type { JoinedSource } from '../results/joins';
import type { Notice } from '../table-info';
import { describeKeys } from './join-keys';
import { quotedNames } from './quoted';

/** What is known of why rows have no partner, in sentences. No key is quoted, as it names a person. */
export function whyUnmatched({ blankKeys, byLeadingZeros }: Unmatched): string[] {
  return [
    blankKeys > 0 && `The key is blank in ${formatCount(blankKeys)} of them.`,
    byLeadingZeros &&
      'Some keys differ only by leading zeros, as 007 and 7 do, which a spreadsheet may have dropped. If they are the same, set the key’s type to number in both files.',
  ].filter((sentence) => sentence !== false);
}

/** Where columns that a later table lacks came from, when the calibration was made. */
export function joinAdvice(joins: JoinedSource[], index: number, columns: string[]): string {
  const { file, on } = joins[index];
  const flag = index === 0 ? '--join FILE' : `--join ${index + 1}=FILE`;
  return `The calibration took ${quotedNames(columns)} from ${formatName(file)}, by ${describeKeys(on)}: give a file like it for these rows (${flag}, or “Joined files” in the app).`;
}

export function prefixedNotice(names: string[]): Notice {
  return {
    code: 'columns-prefixed',
    message: `Columns whose names the table has already were named ${quotedNames(names)}.`,
  };
}

export const KEY_CASE_NOTICE: Notice = {
  code: 'key-case',
  message: 'Some keys differ from their partners’ in letter case, and were matched all the same.',
};
