import type { Session, SessionOutput } from '#shared/session';
import { reportTask } from '../report/report-task';
import { createPool } from '../workers/pool';
import { createSession } from '../workers/session';
import { clearProgress, showProgress } from './terminal';

export type CommandSession = Session<string> & SessionOutput;

/** The same session as the app's, on this thread, for the length of one command. */
export async function withSession<T>(
  threads: number | undefined,
  work: (session: CommandSession) => Promise<T>,
): Promise<T> {
  const pool = createPool({ threads, onProgress: showProgress });
  // Every command ends in a report, so the first thread can load its code while the file is opened.
  pool.runtime().aside(reportTask, undefined);
  const printPdf = async (html: string): Promise<Uint8Array> => (await import('./electron-process')).printPdf(html);
  try {
    return await work(createSession({ runtime: pool.runtime, printPdf }));
  } finally {
    clearProgress();
    await pool.close();
  }
}
