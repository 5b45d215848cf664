import { app } from 'electron';
import { hasDisplay } from '../cli/electron-runtime/linux-needs';

/** A bare word is a command, even a mistyped one. A file to open has an extension or a folder. */
const STARTS_COMMAND = /^([a-z]+|-h|--help|-V|--version)$/;

/** The words for the `equicover` command, if the executable was started as that and not for its window. */
export function commandWords(): string[] | undefined {
  // Unpackaged, the app's own folder comes first.
  const words = process.argv.filter((word) => word !== '--no-sandbox').slice(process.defaultApp ? 2 : 1);
  // With no display, Chromium would crash where the command explains.
  return (words.length === 0 ? !hasDisplay() : STARTS_COMMAND.test(words[0])) ? words : undefined;
}

const flushed = (stream: NodeJS.WriteStream): Promise<unknown> => new Promise((done) => stream.write('', done));

/**
 * Runs the command and exits. Electron opens the display only once its entry module has finished loading, so a command
 * that is awaited there needs none.
 */
export async function runAsCommand(words: string[]): Promise<void> {
  const { runProgram, reportFailure } = await import('../cli/program');
  const exit = (): void => app.exit(Number(process.exitCode ?? 0));
  // Electron's own handler would show a dialog and carry on.
  process.on('uncaughtException', (thrown) => {
    reportFailure(thrown, words);
    exit();
  });
  await runProgram(words);
  await Promise.all([process.stdout, process.stderr].map(flushed));
  exit();
}
