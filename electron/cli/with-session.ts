import type { Session, SessionOutput } from '#shared/session';
import { reportTask } from '../report/report-task';
import { createPool } from '../workers/pool';
import { createSession } from '../workers/session';
import type { OutputFlags } from './output-flags';
import { clearProgress, showProgress } from './terminal';

export type CommandSession = Session<string> & SessionOutput;

/** The same session as the app's, on this thread, for the length of one command. `flags` are those of its export, if any. */
export async function withSession<T>(
  flags: OutputFlags | undefined,
  work: (session: CommandSession) => Promise<T>,
): Promise<T> {
  const pool = createPool({ threads: flags?.threads, onProgress: showProgress });
  // A task with no input makes the first pool thread load the report's code now, while the table is being read.
  if (flags && !flags.pdf) pool.runtime().aside(reportTask, undefined);
  const printPdf = async (html: string): Promise<Uint8Array> => (await import('./electron-process')).printPdf(html);
  try {
    return await work(createSession({ runtime: pool.runtime, printPdf }));
  } finally {
    clearProgress();
    await pool.close();
  }
}
