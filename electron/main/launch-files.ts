import { resolve } from 'node:path';
import { app } from 'electron';

/** Files that the system asks the app to open: by its command line, a second launch, or a double click on macOS. */
export class LaunchFiles {
  #waiting = namedOnCommandLine();
  #listener: ((path: string) => void) | undefined;

  /** Must be made before the app is ready, as macOS sends its file early. */
  constructor() {
    app.on('open-file', (event, path) => {
      event.preventDefault();
      this.#arrive(path);
    });
    app.on('second-instance', (_event, _arguments, _folder, data) => {
      const { path } = data as { path?: string };
      if (path) this.#arrive(path);
    });
  }

  /** Only one instance runs on a profile. A second one passes its file to the first, and gets false. */
  claimProfile(): boolean {
    return app.requestSingleInstanceLock({ path: this.#waiting });
  }

  /** Answers with the file that came before the page was ready. Later ones go to the listener. */
  take(listener: (path: string) => void): string | undefined {
    const path = this.#waiting;
    this.#waiting = undefined;
    this.#listener = listener;
    return path;
  }

  #arrive(path: string): void {
    if (this.#listener) this.#listener(path);
    else this.#waiting = path;
  }
}

function namedOnCommandLine(): string | undefined {
  // Unpackaged, the first plain argument is the app's own folder.
  const path = process.argv
    .slice(1)
    .filter((argument) => !argument.startsWith('-'))
    .at(process.defaultApp ? 1 : 0);
  return path && resolve(path);
}
