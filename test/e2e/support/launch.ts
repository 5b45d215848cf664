import { once } from 'node:events';
import { resolve } from 'node:path';
import { _electron } from '@playwright/test';
import { checkoutElectron } from '../../../scripts/steps/checkout-electron';
import { sandboxFlags } from '#electron/cli/electron-runtime/linux-needs';
import type { CallName, MenuCommand, ReplyOf, RequestOf } from '#shared/bridge';
import { type Outcome, valueOf } from '#shared/problem';

export const ROOT = resolve(import.meta.dirname, '../../..');

export interface LaunchOptions {
  /** The folder that stands for the user's profile. */
  profile: string;
  /** Files to open, or Chromium's switches. */
  args?: string[];
}

export type App = Awaited<ReturnType<typeof launchApp>>;

/**
 * Runs in the main process. A file dialog takes the next queued path, or is cancelled.
 * A message box takes the next queued button, or else goes ahead (Don’t Save, Replace, OK).
 */
function replaceDialogs({ dialog }: any) {
  const state = ((globalThis as any).testDialogs = {
    paths: [] as (string | string[])[],
    buttons: [] as string[],
    shown: [] as string[],
  });
  dialog.showOpenDialog = dialog.showSaveDialog = async (_window: unknown, { title }: any) => {
    state.shown.push(title);
    const path = state.paths.shift();
    return { canceled: !path, filePath: path ?? '', filePaths: path ? [path].flat() : [] };
  };
  dialog.showMessageBox = async (_window: unknown, { message, buttons }: any) => {
    state.shown.push(message);
    return { response: Math.max(0, buttons.indexOf(state.buttons.shift() ?? 'Don’t Save')) };
  };
}

/** Starts the built app. */
export async function launchApp({ profile, args = [] }: LaunchOptions) {
  const electron = await _electron.launch({
    executablePath: (await checkoutElectron()).executable,
    args: [...sandboxFlags(), `--user-data-dir=${profile}`, ROOT, ...args],
    colorScheme: null,
  });
  const child = electron.process();
  const exited = once(child, 'exit');
  await electron.evaluate(replaceDialogs);
  const page = await electron.firstWindow();
  await page.waitForLoadState();
  const window = await electron.browserWindow(page);

  const queue = (list: 'paths' | 'buttons', values: (string | null)[]) =>
    electron.evaluate((_, [list, values]) => void (globalThis as any).testDialogs[list].push(...values), [
      list,
      values,
    ] as const);

  const attempt = <Name extends CallName>(name: Name, request: RequestOf<Name>): Promise<Outcome<ReplyOf<Name>>> =>
    page.evaluate(([name, request]) => (globalThis as any).equicover.call(name, request), [name, request] as any);

  return {
    electron,
    page,
    window,
    profile,
    exited,
    /** Queues the answers to the next open, save or folder dialogs. `null` cancels one, and a list picks several. */
    choose: (...paths: (string | string[] | null)[]) => queue('paths', paths),
    /** Queues the buttons to press in the next message boxes. */
    answer: (...buttons: ('Save' | 'Don’t Save' | 'Replace' | 'Cancel')[]) => queue('buttons', buttons),
    /** The titles and questions of the native dialogs so far. */
    dialogs: (): Promise<string[]> => electron.evaluate(() => (globalThis as any).testDialogs.shown),
    /** Clicks a native menu item. Keys sent to the page don't reach the menu's shortcuts. */
    menu: (id: MenuCommand | 'clear-recent' | 'verify') =>
      electron.evaluate(({ Menu }, id) => void Menu.getApplicationMenu()!.getMenuItemById(id)!.click(), id),
    /** Asks the main process, as the page would. */
    attempt,
    call: async <Name extends CallName>(name: Name, request: RequestOf<Name>) => valueOf(await attempt(name, request)),

    async setTheme(theme: 'light' | 'dark') {
      await electron.evaluate(({ nativeTheme }, theme) => void (nativeTheme.themeSource = theme), theme);
      await page.waitForFunction((theme) => matchMedia(`(prefers-color-scheme: ${theme})`).matches, theme);
    },
    /** The size of the page, in pixels before any zoom. */
    async setSize(width: number, height: number, zoom = 1) {
      await window.evaluate(
        (window, [width, height, zoom]) => {
          window.setContentSize(width, height);
          window.webContents.setZoomFactor(zoom);
        },
        [width, height, zoom],
      );
      await page.waitForFunction((wanted) => Math.abs(innerWidth - wanted) <= 1, width / zoom);
    },

    /** Quits as a user would. */
    async close() {
      if (child.exitCode !== null || child.signalCode !== null) return;
      await electron.evaluate(() => void ((globalThis as any).testDialogs.buttons.length = 0));
      await electron.close();
    },
    /** Ends the app as a crash would. */
    async kill(signal = 'SIGKILL') {
      process.kill(await electron.evaluate(() => process.pid), signal);
      await exited;
    },
  };
}
