import { app, type BrowserWindow } from 'electron';
import { survive } from '../workers/fault';
import type { Context } from './context';
import type { Drafts } from './drafts';
import { logFault } from './log';
import { stateOf } from './window';

/** Closing the window ends the app, once unsaved settings are dealt with and the profile is on the disk. */
export function quitOnClose(window: BrowserWindow, { profile, session, dialogs }: Context, drafts: Drafts): void {
  async function quit(): Promise<void> {
    if (window.isDestroyed()) return;
    profile.window = stateOf(window);
    // Cancelling gives an export under way the chance to delete its half-written files.
    await Promise.all([session.cancel(), profile.written()]);
    session.close();
    window.destroy();
    app.quit();
  }

  async function askThenQuit(): Promise<void> {
    const leave = await survive('closing', () => drafts.confirmLeave(), logFault);
    if (!leave.ok) await dialogs.tell(leave.problem.message, leave.problem.remedy);
    else if (leave.value) await quit();
  }

  let closing: Promise<void> | undefined;
  window.on('close', (event) => {
    event.preventDefault();
    closing ??= askThenQuit().finally(() => (closing = undefined));
  });
  // A shutdown or a Ctrl+C has nobody to ask, so unsaved settings stay for the next launch.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, quit);
}
