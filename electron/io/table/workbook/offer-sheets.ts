import type { Problem } from '#shared/problem';
import type { Dialect } from '#shared/table-info';
import { listed } from '../../phrases';

/** A refusal of one sheet, with the way to the workbook's others. */
export function offerSheets(problem: Problem, { sheet, sheets = [] }: Pick<Dialect, 'sheet' | 'sheets'>): Problem {
  const others = sheets.filter((name) => name !== sheet);
  if (others.length === 0) return problem;
  return {
    ...problem,
    message: sheet === undefined ? problem.message : `In the sheet "${sheet}": ${problem.message}`,
    remedy: `${problem.remedy} To read another sheet, set import.sheet to one of ${listed(others)}.`.trim(),
    sheets,
  };
}
