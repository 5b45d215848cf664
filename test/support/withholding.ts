import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { expect } from 'vitest';
import { consoleText } from '#electron/report/console-text';
import { withhold } from '#electron/report/withhold';
import { viewOf } from '#shared/tasks/views';
import { exportCsv, scratch, serialSession } from './sessions';

export const MIN_CELL = 11;
const report = { minCell: MIN_CELL };

/** Runs, or saves and applies, and gives what a reader is handed beside the rows that were really used. */
export async function published(settings, rows, use: string) {
  const files = scratch();
  const session = serialSession();
  const data = files.writeCsv('data.csv', rows);
  const later = rows.filter(({ role }) => role === 'test');
  const newData = files.writeCsv('new.csv', later);
  let result = await session.run({ data, settings, newData: use === 'run with new rows' ? newData : undefined });
  if (use === 'apply') {
    const calibration = files.path('saved.equicover');
    await session.saveCalibration({ path: calibration });
    result = await session.apply({ calibration, data: newData });
  }
  const of = use === 'apply' ? 'applied' : 'run';
  await exportCsv(session, of, files.path('out'), report);
  const shown = withhold(result, MIN_CELL);
  return {
    whole: result.summary,
    rows: use === 'apply' ? later : rows,
    summary: JSON.parse(files.read('out', 'summary.json')),
    lines: files.readCsv('out', 'groups.csv'),
    plots: shown.plots,
    taskLines: () => Object.keys(viewOf(result.summary).files ?? {}).flatMap((name) => files.readCsv('out', name)),
    terminal: consoleText(shown.summary),
    page: async () => (await session.reportHtml({ of, report })).replace(/<style>.*?<\/style>|<[^>]*>/gs, ' '),
  };
}

export function expectNoSmallGroupIn(text: string, { withheld }) {
  const listless = text.replace(/named in groups\.csv: .*?\.(\s|$)/s, '');
  for (const { label, kind } of withheld)
    if (kind === 'level') expect(listless).not.toMatch(new RegExp(`${label}(?!;)(?<!; ${label})`));
  expect(
    text.match(/NaN|undefined|\bnull\b|– (more |new |clean |test |unbounded |known )*(rows?|read|outliers)\b/)?.[0],
  ).toBeUndefined();
  expect(
    text.match(
      /(?<![\d,.])([1-9]|10) (more test rows? (is|are)|unbounded|of its rows|rows? that it leaves|new rows? ha)/,
    )?.[0],
  ).toBeUndefined();
}

/** Whether a sum of unknowns follows from the sums that are known. */
export function spanOf(known: number[][]): (vector: number[]) => boolean {
  const { rightSingularVectors, diagonal } = new SingularValueDecomposition(new Matrix(known), { autoTranspose: true });
  const basis = rightSingularVectors
    .transpose()
    .to2DArray()
    .filter((_, i) => diagonal[i] > 1e-8);
  const dot = (a, b) => a.reduce((total, value, i) => total + value * b[i], 0);
  return (vector) => dot(vector, vector) - basis.reduce((total, each) => total + dot(each, vector) ** 2, 0) < 1e-8;
}
