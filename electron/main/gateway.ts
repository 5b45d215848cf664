import { isAbsolute } from 'node:path';
import { ipcMain, type IpcMainInvokeEvent, type WebContents } from 'electron';
import type * as z from 'zod';
import { type CallName, type Calls, CHANNELS, type Opened } from '#shared/bridge';
import { refuse } from '#shared/problem';
import { survive } from '../workers/fault';
import { PAGE_ADDRESS } from './addresses';
import { logFault } from './log';
import { REQUESTS } from './requests';

function refuseRequest(message: string, key?: string): never {
  return refuse({ code: 'bad-request', message, remedy: 'Correct it and try again.', ...(key && { key }) });
}

function checkSender({ senderFrame }: IpcMainInvokeEvent, page: WebContents): void {
  if (senderFrame === page.mainFrame && senderFrame.url.startsWith(PAGE_ADDRESS)) return;
  refuse({ code: 'foreign-sender', message: "Only Equicover's own window may ask this.", remedy: 'Use that window.' });
}

function parseName(name: unknown): CallName {
  if (typeof name === 'string' && Object.hasOwn(REQUESTS, name)) return name as CallName;
  return refuseRequest('There is no such request.');
}

function parseRequest(schema: z.ZodType, request: unknown): unknown {
  const { success, data, error } = schema.safeParse(request);
  if (success) return data;
  const [{ path, message }] = error.issues;
  const key = path.join('.');
  return refuseRequest(`${key ? `The value of ${key}` : 'The request'} can't be used. ${message}.`, key);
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
    const name = parseName(unparsedName);
    return calls[name](parseRequest(REQUESTS[name], request) as never);
  });
  listen(CHANNELS.drop, (path) => openDropped(parseDropped(path)));
}
