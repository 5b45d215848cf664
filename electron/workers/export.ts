import { join } from 'node:path';
import type { ReportOptions } from '#shared/analysis/schema';
import type { RowPage } from '#shared/results/rows';
import type { CalibrationInfo, Summary } from '#shared/results/summary';
import type { CsvStyle, ExportFormat, SessionOutput } from '#shared/session';
import { viewOf } from '#shared/tasks/views';
import { type Runtime, stopIfCancelled } from '../engine/runtime';
import { calibrationText } from '../io/calibration-file';
import { recordsCsv } from '../io/csv/records-csv';
import { type OutputFile, writeFiles } from '../io/write-files';
import { groupRecords } from '../report/group-records';
import { reportTask } from '../report/report-task';
import { withhold } from '../report/withhold';
import type { AnsweredRows } from './answered-rows';
import { excelCautions, olderFileCautions } from './export-cautions';
import { auditedRows, type HeldResult } from './held-result';
import { calibrationToSave } from './saved-calibrations';

const MOST_LISTED_ROWS = 200;

function notableRows(held: HeldResult): RowPage {
  const { query, areAnswers } = viewOf(held.result.summary).notableRows;
  const rows = areAnswers && held.fresh ? held.fresh : auditedRows(held);
  return rows.page({ ...query, start: 0, count: MOST_LISTED_ROWS });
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

type File = [name: string, content: OutputFile['content']];

/** The content is awaited only once the files before it have been written. */
async function* whenReady(text: () => Promise<string>): AsyncIterable<Uint8Array> {
  yield Buffer.from(await text());
}

function summaryJson(summary: Summary, { analysisFile: { data, newData } }: HeldResult, report: ReportOptions): string {
  return `${JSON.stringify({ ...summary, analysis: { version: 1, data, newData, ...summary.analysis, report } }, null, 2)}\n`;
}

function rowFiles({ test, fresh }: HeldResult): [string, AnsweredRows][] {
  const files: [string, AnsweredRows][] = [];
  if (test) files.push(['test-rows.csv', test]);
  if (fresh) files.push(['new-rows.csv', fresh]);
  return files;
}

export function exportNames(held: HeldResult, formats: ExportFormat[]): string[] {
  const taskFiles = Object.keys(viewOf(held.result.summary).files ?? {});
  const names: Record<ExportFormat, string[]> = {
    csv: [...rowFiles(held).map(([name]) => name), 'groups.csv', ...taskFiles, 'summary.json'],
    html: ['report.html'],
    pdf: ['report.pdf'],
  };
  return formats.flatMap((format) => names[format]);
}

function calibrationFile(
  held: HeldResult,
  path: string,
  report?: ReportOptions,
): OutputFile & { info: CalibrationInfo } {
  const saved = calibrationToSave(held, report);
  return { path, content: calibrationText(saved), info: saved.info };
}

export async function saveCalibration(
  held: HeldResult,
  { path, report, inputs = [] }: Parameters<SessionOutput['saveCalibration']>[0],
): Promise<CalibrationInfo> {
  const file = calibrationFile(held, path, report);
  await writeFiles([file], [...held.inputs, ...inputs]);
  return file.info;
}

function tableFiles(held: HeldResult, style: CsvStyle, report: ReportOptions, runtime: Runtime): File[] {
  const shown = withhold(held.result, report.minCell);
  const { summary } = shown;
  const taskFiles = Object.entries(viewOf(summary).files ?? {});
  const { header, records } = groupRecords(summary);
  return [
    ...rowFiles(held).map(([name, answered]): File => [name, answered.csv(style, runtime)]),
    ['groups.csv', recordsCsv(header, records, style)],
    ...taskFiles.map(([name, file]): File => [name, recordsCsv(file.header, file.records(shown), style)]),
    ['summary.json', summaryJson(summary, held, report)],
  ];
}

export async function exportResult(
  held: HeldResult,
  { folder, formats, csvStyle, report, inputs = [], calibration }: Parameters<SessionOutput['exportResults']>[0],
  printPdf: (html: string) => Promise<Uint8Array>,
  runtime: Runtime,
): ReturnType<SessionOutput['exportResults']> {
  runtime.releaseMemory();
  runtime.progress('Writing the report', 0);
  const saved = calibration === undefined ? undefined : calibrationFile(held, calibration, report);
  const files = formats.includes('csv') ? tableFiles(held, csvStyle, report, runtime) : [];
  if (formats.includes('pdf')) {
    const html = await startReport(held, report, runtime)();
    if (formats.includes('html')) files.push(['report.html', html]);
    files.push(['report.pdf', await printPdf(html)]);
  } else if (formats.includes('html')) {
    files.push(['report.html', whenReady(startReport(held, report, runtime))]);
  }
  stopIfCancelled(runtime);
  const results = files.map(([name, content]) => ({ path: join(folder, name), content }));
  // Last, so that a new calibration is never in place without its results.
  const written = saved ? [...results, saved] : results;
  const read = [...held.inputs, ...inputs];
  await writeFiles(written, read);
  const tables = formats.includes('csv') ? rowFiles(held) : [];
  const known = [...read, ...written.map(({ path }) => path)];
  return {
    files: files.map(([name]) => name),
    calibration: saved?.info,
    cautions: [
      ...(await olderFileCautions(folder, known, report.minCell !== undefined)),
      ...tables.flatMap(([name, { evaluation }]) => excelCautions(name, evaluation.batch.listed.length)),
    ],
  };
}
