import { app, type BrowserWindow, dialog, Menu } from 'electron';
import { type AppEvent, CHANNELS, type Opened } from '#shared/bridge';
import type { Outcome } from '#shared/problem';
import { resourcePath } from '../io/app-folder';
import { faultReport, survive } from '../workers/fault';
import { createSessionHost, type SessionHost } from '../workers/session-host';
import startWorker from '../workers/session-thread?nodeWorker';
import { createCalls } from './calls';
import type { Context } from './context';
import { Dialogs } from './dialogs';
import { Drafts } from './drafts';
import { openGateway } from './gateway';
import { Handles } from './handles';
import { LaunchFiles } from './launch-files';
import { logFault } from './log';
import { createMenu } from './menu';
import { openFile } from './open-file';
import { printPdf } from './print-pdf';
import { Profile } from './profile';
import { quitOnClose } from './quit';
import { createWindow } from './window';

type Send = (event: AppEvent) => void;

function createContext(window: BrowserWindow, profile: Profile, send: Send): Context {
  const startSession = (onResultsLost: () => void): SessionHost =>
    createSessionHost({
      startWorker,
      printPdf,
      onProgress: (progress) => send({ kind: 'progress', progress }),
      onFault: logFault,
      onResultsLost,
    });
  return {
    profile,
    handles: new Handles(),
    dialogs: new Dialogs(window, profile.recent.at(0)),
    session: startSession(() => send({ kind: 'results-lost' })),
    startSpareSession: () => startSession(() => undefined),
  };
}

/** The page is reloaded, and offers to recover the unsaved settings as it does after any crash. */
function reloadOnCrash(window: BrowserWindow, { session, dialogs }: Context): void {
  window.webContents.on('render-process-gone', async (_event, { reason }) => {
    logFault({ during: 'the page', kind: reason, frames: [] });
    await session.cancel();
    await dialogs.tell('The window stopped unexpectedly.', 'It will open again, and offer any unsaved settings.');
    if (!window.isDestroyed()) window.webContents.reload();
  });
}

function openWindow(launchFiles: LaunchFiles): void {
  const profile = new Profile(app.getPath('userData'), (thrown) => logFault(faultReport('the profile', thrown)));
  const window = createWindow(profile.window);
  const send: Send = (event) => window.isDestroyed() || window.webContents.send(CHANNELS.event, event);
  const context = createContext(window, profile, send);
  const drafts = new Drafts(context);

  const open = (path: string): Promise<Outcome<Opened>> => survive('opening', () => openFile(context, path), logFault);
  const openInPage = async (path: string): Promise<void> => send({ kind: 'opened', opened: await open(path) });
  const calls = createCalls(context, drafts, async () => {
    const path = launchFiles.take(openInPage);
    return path ? open(path) : undefined;
  });
  openGateway(window.webContents, calls, (path) => openFile(context, path));

  const showMenu = (): void =>
    Menu.setApplicationMenu(
      createMenu(profile.recent, {
        send: (command) => send({ kind: 'menu', command }),
        openRecent: openInPage,
        clearRecent: () => (profile.recent = []),
        verify: async () => (await import('./verify-installation')).verifyInstallation(context),
      }),
    );
  profile.onRecentChange = showMenu;
  showMenu();

  quitOnClose(window, context, drafts);
  reloadOnCrash(window, context);
  // Until the page has loaded, the cores are better spent on it.
  window.webContents.once('did-finish-load', () => context.session.warmUp());
  app.on('second-instance', () => window.show());
}

/** Otherwise a window would stay open with nothing to answer it. */
function quitUnstarted(thrown: unknown): void {
  logFault(faultReport('starting', thrown));
  dialog.showErrorBox('Equicover could not start.', String(thrown));
  app.exit(1);
}

export function startDesktop(): void {
  const launchFiles = new LaunchFiles();
  if (!launchFiles.claimProfile()) return app.quit();
  process.on('uncaughtException', (thrown) => logFault(faultReport('the main process', thrown)));
  process.on('unhandledRejection', (thrown) => logFault(faultReport('the main process', thrown)));
  Menu.setApplicationMenu(null);
  app.setAboutPanelOptions({
    applicationName: app.name,
    applicationVersion: app.getVersion(),
    copyright: 'MIT licence',
    iconPath: resourcePath('icon.png'),
  });
  app
    .whenReady()
    .then(() => openWindow(launchFiles))
    .catch(quitUnstarted);
}
