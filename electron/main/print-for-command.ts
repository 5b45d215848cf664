import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { app } from 'electron';
import { PRINT_FOLDER } from '../io/print-folder';
import { printPdf } from './print-pdf';

async function printInto(folder: string): Promise<void> {
  const [html] = await Promise.all([readFile(join(folder, PRINT_FOLDER.html), 'utf8'), app.whenReady()]);
  await writeFile(join(folder, PRINT_FOLDER.pdf), await printPdf(html));
}

/** Prints the folder's report and exits, leaving the user's profile and any open window alone. */
export function printForCommand(folder: string): void {
  app.setPath('userData', join(folder, 'profile'));
  app.dock?.hide();
  // With no listener, Electron quits as soon as the printing window closes.
  app.on('window-all-closed', () => undefined);
  printInto(folder).then(
    () => app.exit(0),
    (error: unknown) => {
      console.error(error);
      app.exit(1);
    },
  );
}
