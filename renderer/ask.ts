import type { Bridge, CallName, ReplyOf, RequestOf } from '#shared/bridge';
import type { Outcome } from '#shared/problem';

declare global {
  interface Window {
    equicover: Bridge<File>;
  }
}

function unexpected(thrown: unknown): Outcome<never> {
  const message = `Something went wrong inside Equicover: ${thrown instanceof Error ? thrown.message : String(thrown)}`;
  return { ok: false, problem: { code: 'unexpected', message, remedy: 'Your settings are safe. Try again.' } };
}

/** Calls the main process. It never rejects. */
export function ask<Name extends CallName>(name: Name, request: RequestOf<Name>): Promise<Outcome<ReplyOf<Name>>> {
  // Vue's proxies can't be cloned across IPC, and every request is plain JSON.
  return window.equicover.call(name, JSON.parse(JSON.stringify(request))).catch(unexpected);
}

export function askDropped(file: File): Promise<Outcome<ReplyOf<'openRecent'>>> {
  return window.equicover.openDropped(file).catch(unexpected);
}
