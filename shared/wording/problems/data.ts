import type { At, ProblemCatalogue } from '../words';

/** What keeps a table's rows from becoming a cohort. */
export const DATA_PROBLEMS = {
  'bad-part': ({ value }: { value: string }, { column, line }: At<'column' | 'line'>) => ({
    message: `"${column}" holds "${value.slice(0, 60)}" on line ${line}, which names no part.`,
    remedy: 'Write train, calibration or test in that column, or choose a random split.',
  }),
} satisfies ProblemCatalogue;
