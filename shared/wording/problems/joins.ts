import type { KeyPair } from '../../analysis/join';
import { formatList } from '../../format';
import { describeKeys } from '../join-keys';
import { quotedValues } from '../quoted';
import type { At, ProblemCatalogue } from '../words';

/** What keeps one file's columns from being added to another's. */
export const JOIN_PROBLEMS = {
  'no-join-key': (_: unknown, { file }: At<'file'>) => ({
    message: `No key is chosen for ${file}.`,
    remedy: 'Choose the column, such as an id, that says which rows of the two files belong together.',
  }),
  'repeated-key': (
    { keys, values, lines }: { keys: string[]; values: string[]; lines: string[] },
    { file }: At<'file'>,
  ) => ({
    message: `The key ${quotedValues(values)} (${formatList(keys)}) is repeated in ${file}, on lines ${formatList(lines, 8)}.`,
    remedy:
      'A row can have only one partner. Remove the repeats, or add a column that tells them apart, such as a date, to the key.',
  }),
  'no-such-join': ({ joins }: { joins: { file: string; on: KeyPair[] }[] }) => ({
    message:
      joins.length === 0
        ? 'This calibration was made from one file, so there is no key to join another by.'
        : `This calibration has only these joins: ${formatList(joins.map(({ file, on }, i) => `${i + 1}, ${file} by ${describeKeys(on)}`))}.`,
    remedy: 'Give a file only for a join that the calibration was made with.',
  }),
} satisfies ProblemCatalogue;
