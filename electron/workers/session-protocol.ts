import type { Outcome } from '#shared/problem';
import type { Progress, Session, SessionOutput } from '#shared/session';
import type { FaultReport } from './fault';

export type SessionCalls = Session<string> & SessionOutput;
export type SessionCallName = keyof SessionCalls;
export type SessionRequest<Name extends SessionCallName> = Parameters<SessionCalls[Name]>[0];
export type SessionReply<Name extends SessionCallName> = Awaited<ReturnType<SessionCalls[Name]>>;

export interface SessionThreadData {
  /** Shared memory. Adding to it cancels the work under way, even in a thread too busy to read its messages. */
  cancelCount: Int32Array;
}

export interface ThreadFunctions {
  call(name: SessionCallName, request: unknown): Promise<Outcome<unknown>>;
}

export interface HostFunctions {
  printPdf(html: string): Promise<Outcome<Uint8Array>>;
  progress(progress: Progress): void;
  fault(report: FaultReport): void;
}
