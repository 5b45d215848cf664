import type { Session, SessionOutput } from '#shared/session';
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
  const printPdf = async (html: string): Promise<Uint8Array> => (await import('./electron-process')).printPdf(html);
  try {
    return await work(createSession({ runtime: pool.runtime, printPdf }));
  } finally {
    clearProgress();
    await pool.close();
  }
}
