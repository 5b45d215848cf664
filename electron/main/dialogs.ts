import { homedir } from 'node:os';
import { basename, dirname, extname, join } from 'node:path';
import { app, type BrowserWindow, dialog, type FileFilter } from 'electron';
import { exists } from './exists';

const TABLES = { name: 'Tables', extensions: ['csv', 'tsv', 'txt', 'xlsx', 'parquet', 'pq', 'gz'] };
export const ANALYSES = { name: 'Analyses', extensions: ['json'] };
export const CALIBRATIONS = { name: 'Saved calibrations', extensions: ['equicover'] };
const KINDS = [TABLES, ANALYSES, CALIBRATIONS];

const OPEN = {
  any: {
    title: 'Open a table, an analysis or a saved calibration',
    filters: [{ name: 'All that Equicover opens', extensions: KINDS.flatMap((kind) => kind.extensions) }, ...KINDS],
  },
  table: { title: 'Choose a table', filters: [TABLES] },
  calibration: { title: 'Choose a saved calibration', filters: [CALIBRATIONS] },
};

/** Windows can't name the Documents folder when it is redirected to a place that is out of reach. */
function documentsFolder(): string {
  try {
    return app.getPath('documents');
  } catch {
    return homedir();
  }
}

/** The native dialogs. Each that asks for a path answers with none when the user backs out. */
export class Dialogs {
  /** Where the user last opened or saved something. */
  folder: string;

  constructor(
    private readonly window: BrowserWindow,
    latestFile: string | undefined,
  ) {
    this.folder = latestFile ? dirname(latestFile) : documentsFolder();
  }

  async openPaths(accept: keyof typeof OPEN, several = false): Promise<string[]> {
    const { title, filters } = OPEN[accept];
    const { filePaths } = await dialog.showOpenDialog(this.window, {
      title,
      defaultPath: this.folder,
      filters: [...filters, { name: 'All files', extensions: ['*'] }],
      properties: several ? ['openFile', 'multiSelections'] : ['openFile'],
    });
    const path = filePaths.at(0);
    if (path) this.folder = dirname(path);
    return filePaths;
  }

  async savePath(title: string, name: string, filter: FileFilter): Promise<string | undefined> {
    const extension = `.${filter.extensions[0]}`;
    const { canceled, filePath } = await dialog.showSaveDialog(this.window, {
      title,
      defaultPath: join(this.folder, name.replace(/[\\/:*?"<>|\p{Cc}]/gu, '-').slice(0, 80) + extension),
      filters: [filter],
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    if (canceled) return undefined;
    this.folder = dirname(filePath);
    if (extname(filePath).toLowerCase() === extension) return filePath;
    // Linux's dialog adds no extension, so it has not asked about the file that will really be written.
    return (await this.#mayReplace([filePath + extension])) ? filePath + extension : undefined;
  }

  async exportFolder(names: string[]): Promise<string | undefined> {
    const { filePaths } = await dialog.showOpenDialog(this.window, {
      title: 'Choose a folder for the results',
      buttonLabel: 'Export here',
      defaultPath: this.folder,
      properties: ['openDirectory', 'createDirectory'],
    });
    const folder = filePaths.at(0);
    return folder && (await this.#mayReplace(names.map((name) => join(folder, name)))) ? folder : undefined;
  }

  async askToSave(name: string): Promise<'save' | 'discard' | 'stay'> {
    const { response } = await dialog.showMessageBox(this.window, {
      type: 'warning',
      message: `Save the settings of “${name}”?`,
      detail: 'A saved analysis can be opened and run again. Your data file is not changed either way.',
      buttons: ['Save', 'Don’t Save', 'Cancel'],
      defaultId: 0,
      cancelId: 2,
      noLink: true,
    });
    return (['save', 'discard', 'stay'] as const)[response];
  }

  /** Says what a menu item is about to do, and answers whether to go on. */
  async confirm(message: string, detail: string): Promise<boolean> {
    const { response } = await dialog.showMessageBox(this.window, {
      type: 'info',
      message,
      detail,
      buttons: ['Continue', 'Cancel'],
      defaultId: 0,
      cancelId: 1,
      noLink: true,
    });
    return response === 0;
  }

  async tell(message: string, detail: string): Promise<void> {
    await dialog.showMessageBox(this.window, { type: 'error', message, detail, buttons: ['OK'] });
  }

  /** Tells of a file just written, and answers whether to open it. */
  async offerToOpen(type: 'info' | 'error', message: string, detail: string): Promise<boolean> {
    const { response } = await dialog.showMessageBox(this.window, {
      type,
      message,
      detail,
      buttons: ['Close', 'Open'],
      defaultId: 1,
      cancelId: 0,
      noLink: true,
    });
    return response === 1;
  }

  async #mayReplace(paths: string[]): Promise<boolean> {
    const present = await Promise.all(paths.map(exists));
    const names = paths.filter((_path, index) => present[index]).map((path) => basename(path));
    if (names.length === 0) return true;
    const { response } = await dialog.showMessageBox(this.window, {
      type: 'warning',
      message: names.length === 1 ? 'Replace the existing file?' : 'Replace the existing files?',
      detail: `${dirname(paths[0])} already holds ${names.join(', ')}.`,
      buttons: ['Replace', 'Cancel'],
      defaultId: 1,
      cancelId: 1,
      noLink: true,
    });
    return response === 0;
  }
}
