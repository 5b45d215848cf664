import { join } from 'node:path';
import type { ReportOptions } from '#shared/analysis/schema';
import type { RowPage } from '#shared/results/rows';
import type { CalibrationInfo } from '#shared/results/summary';
import type { ExportFormat, SessionOutput } from '#shared/session';
import { viewOf } from '#shared/tasks/views';
import { type Runtime, stopIfCancelled } from '../engine/runtime';
import { calibrationText } from '../io/calibration/file';
import { type OutputFile, writeFiles } from '../io/write-files';
import { reportTask } from '../report/report-task';
import { withhold } from '../report/withhold';
import { excelCautions, olderFileCautions, personRowCautions } from './export-cautions';
import { auditedRows, type HeldResult } from './held-result';
import { resultTables } from './result-tables';
import { resultsWorkbook, WORKBOOK } from './results-workbook';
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

function summaryJson({ result, analysisFile: { data, newData, join } }: HeldResult, report: ReportOptions): string {
  const { summary } = withhold(result, report.minCell);
  return `${JSON.stringify({ ...summary, analysis: { version: 1, data, newData, join, ...summary.analysis, report } }, null, 2)}\n`;
}

export function exportNames(held: HeldResult, formats: ExportFormat[]): string[] {
  const names: Record<ExportFormat, string[]> = {
    csv: [...resultTables(held).map(({ file }) => file), 'summary.json'],
    xlsx: [WORKBOOK],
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

export async function exportResult(
  held: HeldResult,
  { folder, formats, csvStyle, report, inputs = [], calibration }: Parameters<SessionOutput['exportResults']>[0],
  printPdf: (html: string) => Promise<Uint8Array>,
  runtime: Runtime,
): ReturnType<SessionOutput['exportResults']> {
  runtime.releaseMemory();
  runtime.progress('Writing the report', 0);
  const saved = calibration === undefined ? undefined : calibrationFile(held, calibration, report);
  const tables = resultTables(held, report.minCell);
  const files: File[] = [];
  const cautions: string[] = [];
  if (formats.includes('csv')) {
    files.push(...tables.map((table): File => [table.file, table.csv(csvStyle, runtime)]));
    files.push(['summary.json', summaryJson(held, report)]);
    cautions.push(...tables.flatMap((table) => excelCautions(table.file, table.sheet().rowCount)));
  }
  if (formats.includes('xlsx')) files.push([WORKBOOK, resultsWorkbook(tables, cautions, runtime)]);
  if (report.minCell !== undefined) cautions.push(...personRowCautions(files.map(([name]) => name)));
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
  const known = [...read, ...written.map(({ path }) => path)];
  return {
    files: files.map(([name]) => name),
    calibration: saved?.info,
    cautions: [...(await olderFileCautions(folder, known, report.minCell !== undefined)), ...cautions],
  };
}
