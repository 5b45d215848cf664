import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { officialSource, runInstaller } from '#electron/cli/electron-runtime/official-source';
import { scratch } from '../support/sessions';

const RELEASE = zipSync({ version: strToU8('from the mirror') });
const NAME = `electron-v${officialSource.version}-${process.platform}-${process.arch}.zip`;

beforeEach(() => {
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) {
    for (const spelling of [name, name.toUpperCase()]) vi.stubEnv(spelling, undefined);
  }
});

async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

/** A mirror, a proxy that leads only to it, and Electron's real installer, told the hash of the mirror's release. */
async function network({ served = RELEASE, refusing = false } = {}) {
  const mirrorPort = await listen(createServer((_request, response) => response.end(served)));
  const tunnels: string[] = [];
  const proxy = createServer().on('connect', ({ url }, client) => {
    tunnels.push(url);
    if (refusing) return client.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    const mirror = connect(mirrorPort, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    for (const socket of [client, mirror]) socket.on('error', () => undefined);
    client.pipe(mirror).pipe(client);
  });
  const mirror = `127.0.0.1:${mirrorPort}`;
  vi.stubEnv('ELECTRON_MIRROR', `http://${mirror}/`);

  const { path, writeJson } = scratch();
  mkdirSync(path('electron'));
  for (const file of ['install.js', 'package.json']) {
    copyFileSync(join('node_modules/electron', file), path('electron', file));
  }
  writeJson('electron/checksums.json', { [NAME]: createHash('sha256').update(RELEASE).digest('hex') });
  symlinkSync(realpathSync('node_modules'), path('node_modules'), 'junction');
  const download = async () =>
    readFileSync(join(await runInstaller(path('electron'), path('download')), 'version'), 'utf8');
  return { mirror, proxy: `http://127.0.0.1:${await listen(proxy)}`, tunnels, download };
}

test('the download goes through HTTP_PROXY', async () => {
  const { mirror, proxy, tunnels, download } = await network();
  vi.stubEnv('HTTP_PROXY', proxy);
  expect([await download(), tunnels]).toEqual(['from the mirror', [mirror]]);
});

test('a host in NO_PROXY is reached directly', async () => {
  const { proxy, tunnels, download } = await network({ refusing: true });
  vi.stubEnv('HTTP_PROXY', proxy);
  vi.stubEnv('NO_PROXY', '127.0.0.1');
  expect([await download(), tunnels]).toEqual(['from the mirror', []]);
});

test('a secure download is asked of HTTPS_PROXY, and a refusal says what to set', async () => {
  const { mirror, proxy, tunnels, download } = await network({ refusing: true });
  vi.stubEnv('ELECTRON_MIRROR', `https://${mirror}/`);
  vi.stubEnv('HTTPS_PROXY', proxy);
  await expect(download()).rejects.toThrow(/download failed.*HTTPS_PROXY/);
  expect(tunnels).toEqual([mirror]);
});

test('a release with the wrong hash is refused', async () => {
  const { download } = await network({ served: zipSync({ version: strToU8('altered') }) });
  await expect(download()).rejects.toThrow(/checksum/);
});

test('a Node that can’t run the installer is told which can, before anything is fetched', async () => {
  const needs = /needs Node 20\.19 or a later 20, or 22\.12 or later\. This is v\d/;
  const script = spawnSync(process.execPath, ['--no-experimental-require-module', 'scripts/run.js'], {
    encoding: 'utf8',
  });
  expect(script).toMatchObject({ status: 2, stderr: expect.stringMatching(needs) });

  vi.stubGlobal('process', Object.create(process, { features: { value: {} } }));
  onTestFinished(() => void vi.unstubAllGlobals());
  await expect(officialSource.fetch(scratch().path('absent'))).rejects.toThrow(needs);
});
