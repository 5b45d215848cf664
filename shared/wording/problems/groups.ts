import type { Period } from '../../calendar';
import { didYouMean } from '../../names';
import type { At, ProblemCatalogue } from '../words';

/** What keeps a column from giving the levels that were asked for. */
export const GROUP_PROBLEMS = {
  'period-needs-dates': (
    { period, value }: { period: Period; value: string },
    { column, line }: At<'column' | 'line'>,
  ) => ({
    message: `"${column}" can't be taken by ${period}, as it is not read as dates: line ${line} holds "${value.slice(0, 60)}".`,
    remedy: 'Choose a column of dates such as 2024-01-31, or set this one’s type to date.',
  }),
  'merge-unknown-level': (
    { level, levels }: { level: string; levels: string[] },
    { file, column }: At<'file' | 'column'>,
  ) => ({
    message: `"${level}" is to be merged, but "${column}" has no such level in ${file}.`,
    remedy: `${didYouMean(level, levels.slice(0, 1000))}Correct the level, or take it out of the merge.`,
  }),
} satisfies ProblemCatalogue;
