import { app } from 'electron';
import { PRINT_FOLDER } from '../io/print-folder';
import { commandWords, runAsCommand } from './command-line';
import { stayOffline } from './offline';
import { declarePageScheme } from './serve';

stayOffline();
declarePageScheme();
// Nothing here needs a GPU, and with conda-forge's Electron, whose GL libraries are swapped, the window stays blank.
if (process.platform === 'linux') app.disableHardwareAcceleration();

const printFolder = app.commandLine.getSwitchValue(PRINT_FOLDER.flag);
const words = commandWords();
if (words) await runAsCommand(words);
else if (printFolder) (await import('./print-for-command')).printForCommand(printFolder);
else (await import('./desktop')).startDesktop();
