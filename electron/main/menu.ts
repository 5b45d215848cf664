import { app, Menu, type MenuItemConstructorOptions as Item } from 'electron';
import type { TaskName } from '#shared/analysis/schema';
import { type MenuCommand, type Step, STEPS } from '#shared/bridge';
import { TERMS, termsFor } from '#shared/wording/terms';
import { DEV_SERVER } from './addresses';
import { showLog } from './log';

export interface MenuActions {
  send(command: MenuCommand): void;
  openRecent(path: string): void;
  clearRecent(): void;
  verify(): void;
}

/** The menu is the same for every task, so it gives each name that a step can have. */
function namesOf(step: 'auditStep' | 'step'): string {
  const tasks = Object.keys(TERMS) as TaskName[];
  return [...new Set(tasks.map((task) => termsFor({ task })[step]))].join(' / ');
}

const STEP_LABELS: Record<Step, string> = {
  start: 'Start',
  data: 'Data',
  method: 'Method',
  coverage: namesOf('auditStep'),
  results: namesOf('step'),
  apply: 'Apply',
  compare: 'Compare',
  report: 'Report',
};

const IS_MAC = process.platform === 'darwin';
const SEPARATOR: Item = { type: 'separator' };

const onlyIf = (wanted: boolean, ...items: Item[]): Item[] => (wanted ? items : []);

export function createMenu(recent: string[], { send, openRecent, clearRecent, verify }: MenuActions): Menu {
  const item = (id: MenuCommand, label: string, accelerator: string): Item => ({
    id,
    label,
    accelerator,
    click: () => send(id),
  });
  // A lone & would mark the next letter as a shortcut.
  const recentItems = recent.map((path): Item => ({
    label: path.replaceAll('&', '&&'),
    click: () => openRecent(path),
  }));

  return Menu.buildFromTemplate([
    ...onlyIf(IS_MAC, { role: 'appMenu' }),
    {
      label: '&File',
      submenu: [
        item('open', '&Open…', 'CmdOrCtrl+O'),
        {
          id: 'recent',
          label: 'Open &Recent',
          enabled: recent.length > 0,
          submenu: [...recentItems, SEPARATOR, { id: 'clear-recent', label: 'Clear the List', click: clearRecent }],
        },
        SEPARATOR,
        item('save', '&Save Analysis', 'CmdOrCtrl+S'),
        item('save-as', 'Save Analysis &As…', 'CmdOrCtrl+Shift+S'),
        item('export', '&Export Results…', 'CmdOrCtrl+E'),
        SEPARATOR,
        { role: IS_MAC ? 'close' : 'quit' },
      ],
    },
    { label: '&Edit', role: 'editMenu' },
    { label: '&Analysis', submenu: [item('run', '&Run', 'CmdOrCtrl+Enter'), item('cancel', '&Cancel', 'CmdOrCtrl+.')] },
    {
      label: '&View',
      submenu: [
        ...STEPS.map((step, index) => item(`step:${step}`, STEP_LABELS[step], `CmdOrCtrl+${index + 1}`)),
        SEPARATOR,
        item('next-pane', '&Next Pane', 'F6'),
        item('previous-pane', '&Previous Pane', 'Shift+F6'),
        SEPARATOR,
        { role: 'zoomIn' },
        // On most keyboards + needs Shift, and people press the key without it.
        { role: 'zoomIn', accelerator: 'CmdOrCtrl+=', visible: false },
        { role: 'zoomOut' },
        { role: 'resetZoom' },
        { role: 'togglefullscreen' },
        ...onlyIf(DEV_SERVER !== undefined, SEPARATOR, { role: 'reload' }, { role: 'toggleDevTools' }),
      ],
    },
    ...onlyIf(IS_MAC, { role: 'windowMenu' }),
    {
      label: '&Help',
      role: 'help',
      submenu: [
        item('help', 'Equicover &Help', 'F1'),
        { id: 'verify', label: '&Verify This Installation…', click: verify },
        { label: 'Show &Log', click: showLog },
        ...onlyIf(!IS_MAC, { label: '&About Equicover', click: () => app.showAboutPanel() }),
      ],
    },
  ]);
}
