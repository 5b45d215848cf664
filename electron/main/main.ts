import { app } from 'electron';
import { PRINT_FOLDER } from '../io/print-folder';
import { stayOffline } from './offline';
import { declarePageScheme } from './serve';

stayOffline();
declarePageScheme();

const printFolder = app.commandLine.getSwitchValue(PRINT_FOLDER.flag);
if (printFolder) (await import('./print-for-command')).printForCommand(printFolder);
else (await import('./desktop')).startDesktop();
