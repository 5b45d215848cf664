import { isAbsolute } from 'node:path';
import { ipcMain, type IpcMainInvokeEvent, type WebContents } from 'electron';
import * as z from 'zod';
import { parseWith } from '#shared/analysis/parse';
import { type CallName, type Calls, CHANNELS, type Opened } from '#shared/bridge';
import { refuse } from '#shared/problem';
import { survive } from '../workers/fault';
import { PAGE_ADDRESS } from './addresses';
import { logFault } from './log';
import { REQUESTS } from './requests';

const callName = z.enum(Object.keys(REQUESTS) as CallName[]);

function checkSender({ senderFrame }: IpcMainInvokeEvent, page: WebContents): void {
  if (senderFrame === page.mainFrame && senderFrame.url.startsWith(PAGE_ADDRESS)) return;
  refuse({ code: 'foreign-sender', message: "Only Equicover's own window may ask this.", remedy: 'Use that window.' });
}

function parseDropped(path: unknown): string {
  if (typeof path === 'string' && isAbsolute(path)) return path;
  return refuse({
    code: 'not-a-file',
    message: 'What was dropped is not a file on this computer.',
    remedy: 'Save it to a folder first, and drop it from there.',
  });
}

/** The only way from the page into the main process. It always answers with an outcome. */
export function openGateway(page: WebContents, calls: Calls, openDropped: (path: string) => Promise<Opened>): void {
  function listen(channel: string, answer: (...args: unknown[]) => Promise<unknown>): void {
    ipcMain.handle(channel, (event, ...args) => {
      const work = (): Promise<unknown> => {
        checkSender(event, page);
        return answer(...args);
      };
      return survive(channel, work, logFault);
    });
  }

  listen(CHANNELS.call, (unparsedName, request) => {
    const name = parseWith(callName, unparsedName);
    return calls[name](parseWith(REQUESTS[name], request) as never);
  });
  listen(CHANNELS.drop, (path) => openDropped(parseDropped(path)));
}
