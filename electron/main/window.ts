import { join } from 'node:path';
import { BrowserWindow, nativeTheme, type Rectangle, screen, session } from 'electron';
import { resourcePath } from '../io/app-folder';
import { PAGE_ADDRESS } from './addresses';
import type { WindowState } from './profile';
import { servePage } from './serve';

const FIRST_SIZE = { width: 1400, height: 900 };

/** Where the window last was, pulled back onto a screen if that one has gone or shrunk. */
function placeOnScreen(last: Rectangle | undefined): Rectangle {
  const area = (last ? screen.getDisplayMatching(last) : screen.getPrimaryDisplay()).workArea;
  const width = Math.min((last ?? FIRST_SIZE).width, area.width);
  const height = Math.min((last ?? FIRST_SIZE).height, area.height);
  const within = (at: number | undefined, start: number, room: number): number =>
    at === undefined ? start + Math.floor(room / 2) : Math.max(start, Math.min(at, start + room));
  return {
    width,
    height,
    x: within(last?.x, area.x, area.width - width),
    y: within(last?.y, area.y, area.height - height),
  };
}

export function createWindow(last: WindowState | undefined): BrowserWindow {
  // A partition without `persist:` lives in memory: nothing that the page showed is cached on the disk.
  const pageSession = session.fromPartition('window');
  servePage(pageSession);
  const window = new BrowserWindow({
    ...placeOnScreen(last?.bounds),
    minWidth: 800,
    minHeight: 520,
    title: 'Equicover',
    icon: resourcePath('icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#14171c' : '#f5f6f8',
    webPreferences: {
      session: pageSession,
      preload: join(import.meta.dirname, '..', 'preload', 'preload.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
      zoomFactor: last?.zoomFactor,
    },
  });
  if (last?.maximised) window.maximize();
  void window.loadURL(PAGE_ADDRESS);
  return window;
}

export function stateOf(window: BrowserWindow): WindowState {
  return {
    bounds: window.getNormalBounds(),
    maximised: window.isMaximized(),
    zoomFactor: window.webContents.getZoomFactor(),
  };
}
