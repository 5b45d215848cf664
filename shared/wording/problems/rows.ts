import type { At, ProblemCatalogue } from '../words';

/** What can go wrong in asking for answered rows. */
export const ROW_PROBLEMS = {
  'no-answer': ({ row }: { row: number }) => ({
    message: `Row ${row} has no answer.`,
    remedy: 'Its note says which value it lacks.',
  }),
  'missing-column/grid': (_: unknown, { column }: At<'column'>) => ({
    message: `The rows have no column "${column}".`,
    remedy: 'Clear the sort and the filters.',
  }),
} satisfies ProblemCatalogue;
