import { once } from 'node:events';
import { BrowserWindow, session } from 'electron';
import { CANCELLED, type Problem, refuse } from '#shared/problem';
import { PAGE_SCHEME, REPORT_ADDRESS } from './addresses';
import { serveReport } from './serve';

const PRINTER_DIED: Problem = {
  code: 'pdf-failed',
  message: 'The PDF could not be laid out, most likely for lack of memory.',
  remedy: 'Close other programs and export again, or export the report as HTML.',
};

async function layOut({ webContents }: BrowserWindow): Promise<Uint8Array> {
  await webContents.loadURL(REPORT_ADDRESS);
  return webContents.printToPDF({
    preferCSSPageSize: true,
    printBackground: true,
    generateTaggedPDF: true,
    generateDocumentOutline: true,
  });
}

async function print(html: string, signal: AbortSignal): Promise<Uint8Array> {
  if (signal.aborted) refuse(CANCELLED);
  const printing = session.fromPartition('print');
  serveReport(printing, html);
  const window = new BrowserWindow({
    show: false,
    // Without `offscreen`, Electron crashes where there is no display.
    webPreferences: { session: printing, offscreen: true, sandbox: true, javascript: false, spellcheck: false },
  });
  const interrupted = once(window.webContents, 'render-process-gone', { signal }).then(
    () => refuse(PRINTER_DIED),
    () => refuse(CANCELLED),
  );
  try {
    return await Promise.race([layOut(window), interrupted]);
  } finally {
    window.destroy();
    printing.protocol.unhandle(PAGE_SCHEME);
  }
}

let lastPrint: Promise<unknown> = Promise.resolve();

/** The report sets its own paper and page numbers. Prints take turns, as they share one address. */
export function printPdf(html: string, signal = new AbortController().signal): Promise<Uint8Array> {
  const pdf = lastPrint.then(() => print(html, signal));
  lastPrint = pdf.catch(() => undefined);
  return pdf;
}
