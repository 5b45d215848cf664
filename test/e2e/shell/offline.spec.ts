import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, test as base } from '../support/app';
import { exportAll, openCohort } from './cohort';

const test = base.extend<{ server: { address: string; connections: () => number } }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    let connections = 0;
    const server = createServer((_request, response) => response.end()).on('connection', () => connections++);
    await once(server.listen(0, '127.0.0.1'), 'listening');
    await use({
      address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
      connections: () => connections,
    });
    server.close().closeAllConnections();
  },
});

test('no request reaches a server on this machine, from the page or from any session', async ({ app, server }) => {
  const home = app.page.url();
  const fromPage = await app.page.evaluate(async (address) => {
    const loads = (target: EventTarget, success: string) =>
      new Promise((settle) => {
        target.addEventListener(success, () => settle(true));
        target.addEventListener('error', () => settle(false));
      });
    document.head.append(Object.assign(document.createElement('link'), { rel: 'preconnect', href: address }));
    document.body.append(Object.assign(document.createElement('iframe'), { src: address }));
    navigator.sendBeacon(address, 'cell');
    const arrived = {
      fetch: await fetch(address, { mode: 'no-cors' }).then(Boolean, () => false),
      image: await loads(Object.assign(new Image(), { src: address }), 'load'),
      socket: await loads(new WebSocket(address.replace('http', 'ws')), 'open'),
      window: Boolean(open(address)),
    };
    location.href = address;
    return arrived;
  }, server.address);
  expect(fromPage).toEqual({ fetch: false, image: false, socket: false, window: false });

  // The page's content policy stopped those. The sessions must hold without it.
  const fromSessions = await app.electron.evaluate(({ session }, address) => {
    const sessions = [
      session.defaultSession,
      ...['window', 'print', 'later'].map((name) => session.fromPartition(name)),
    ];
    return Promise.all(sessions.map((each) => each.fetch(address).then(() => 'arrived', String)));
  }, server.address);
  expect(fromSessions).toEqual(Array(4).fill('Error: net::ERR_BLOCKED_BY_CLIENT'));

  expect(await app.window.evaluate((window) => window.webContents.getURL())).toBe(home);
  expect(app.electron.windows()).toHaveLength(1);
  await app.close();
  expect(server.connections()).toBe(0);
  await fetch(server.address);
  expect(server.connections(), 'the server does count a connection').toBe(1);
});

test('a whole run on a fresh profile logs no request, and leaves no cell in the profile', async ({
  launch,
  folder,
}) => {
  const netLog = join(folder, 'net-log.json');
  const app = await launch({ args: [`--log-net-log=${netLog}`] });
  const draft = await openCohort(app, folder);
  await app.call('keepDraft', { draft });
  await app.call('run', draft);
  await app.call('rows', { source: 'test', query: { start: 0, count: 50 } });
  await app.choose(folder);
  expect((await exportAll(app))?.files).toContain('report.pdf');
  await app.close();

  const { constants, events } = JSON.parse(await readFile(netLog, 'utf8'));
  const names = new Map(Object.entries(constants.logEventTypes).map(([name, type]) => [type, name]));
  const network = /^(URL_REQUEST|REQUEST_ALIVE|HOST_RESOLVER|DNS_TRANSACTION|TCP_|UDP_|SOCKET_ALIVE)/;
  expect(events.map(({ type }: any) => names.get(type)).filter((name: string) => network.test(name))).toEqual([]);

  const files = (await readdir(app.profile, { recursive: true, withFileTypes: true })).filter((each) => each.isFile());
  expect(files.map(({ name }) => name)).toContain('settings.json');
  for (const { parentPath, name } of files) {
    expect((await readFile(join(parentPath, name))).includes('Northfield'), name).toBe(false);
  }
});

test('the page has no Node, no eval, no inline script and no file outside its own', async ({ app }) => {
  const reach = await app.page.evaluate(async () => {
    document.head.append(Object.assign(document.createElement('script'), { text: 'window.inlineRan = true' }));
    // A timer, because the test's own evaluation is exempt from the policy.
    setTimeout('window.evalRan = true');
    await new Promise((done) => setTimeout(done));
    return ['require', 'process', 'inlineRan', 'evalRan'].filter((name) => name in window);
  });
  expect(reach).toEqual([]);

  const statuses = await app.electron.evaluate(({ session }) => {
    const paths = ['index.html', '../main/main.js', '%2e%2e/main/main.js', '..%2fmain/main.js'];
    const get = (path: string) => session.fromPartition('window').fetch(`app://equicover/${path}`);
    return Promise.all(paths.map(async (path) => (await get(path)).status));
  });
  expect(statuses).toEqual([200, 404, 404, 404]);
});
