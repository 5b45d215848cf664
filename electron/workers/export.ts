import { join } from 'node:path';
import type { ReportOptions } from '#shared/analysis/schema';
import type { RowPage } from '#shared/results/rows';
import type { Summary } from '#shared/results/summary';
import type { CsvStyle, SessionOutput } from '#shared/session';
import { stopIfCancelled, type Runtime } from '../engine/runtime';
import { recordsCsv } from '../io/csv/records-csv';
import { writeFiles } from '../io/write-files';
import { groupRecords } from '../report/group-records';
import { reportTask } from '../report/report-task';
import { withhold } from '../report/withhold';
import { auditedRows, type HeldResult } from './held-result';

const MOST_LISTED_ROWS = 200;

/** The rows that a reviewer would ask about: the flagged ones, strangest first, or the missed ones. */
function notableRows(held: HeldResult): RowPage {
  const range = { start: 0, count: MOST_LISTED_ROWS };
  if (held.result.summary.analysis.task !== 'outliers') {
    return auditedRows(held).page({ ...range, filters: [{ column: 'cp_covered', max: 0 }] });
  }
  const sort = { column: 'cp_score', descending: true };
  return (held.fresh ?? auditedRows(held)).page({ ...range, sort, filters: [{ column: 'cp_flagged', min: 1 }] });
}

/** Starts the report on another thread. Calling the result gives it. */
export function startReport(held: HeldResult, options: ReportOptions, runtime: Runtime): () => Promise<string> {
  return runtime.aside(reportTask, {
    result: withhold(held.result, options.minCell),
    options,
    date: new Date(),
    analysisFile: { ...held.analysisFile, report: options },
    rows: options.includeRows ? notableRows(held) : undefined,
  });
}

type File = [name: string, content: string | Uint8Array | AsyncIterable<Uint8Array>];

/** Waited for only when the files before it are written. */
async function* whenReady(text: () => Promise<string>): AsyncIterable<Uint8Array> {
  yield Buffer.from(await text());
}

function summaryJson(summary: Summary, { analysisFile: { data, newData } }: HeldResult, report: ReportOptions): string {
  return `${JSON.stringify({ ...summary, analysis: { version: 1, data, newData, ...summary.analysis, report } }, null, 2)}\n`;
}

function tableFiles(held: HeldResult, style: CsvStyle, report: ReportOptions, runtime: Runtime): File[] {
  const { summary } = withhold(held.result, report.minCell);
  const { header, records } = groupRecords(summary);
  const rows = Object.entries({ 'test-rows.csv': held.test, 'new-rows.csv': held.fresh });
  return [
    ...rows.flatMap(([name, answered]): File[] => (answered ? [[name, answered.csv(style, runtime)]] : [])),
    ['groups.csv', recordsCsv(header, records, style)],
    ['summary.json', summaryJson(summary, held, report)],
  ];
}

export async function exportResult(
  held: HeldResult,
  { folder, formats, csvStyle, report, inputs = [] }: Parameters<SessionOutput['exportResults']>[0],
  printPdf: (html: string) => Promise<Uint8Array>,
  runtime: Runtime,
): Promise<string[]> {
  runtime.progress('Writing the report', 0);
  const files = formats.includes('csv') ? tableFiles(held, csvStyle, report, runtime) : [];
  if (formats.includes('pdf')) {
    const html = await startReport(held, report, runtime)();
    if (formats.includes('html')) files.push(['report.html', html]);
    files.push(['report.pdf', await printPdf(html)]);
  } else if (formats.includes('html')) {
    files.push(['report.html', whenReady(startReport(held, report, runtime))]);
  }
  stopIfCancelled(runtime);
  const written = files.map(([name, content]) => ({ path: join(folder, name), content }));
  await writeFiles(written, [...held.inputs, ...inputs]);
  return written.map(({ path }) => path);
}
