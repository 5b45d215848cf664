import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { CHECKOUT_LINK, findElectron } from '#electron/cli/electron-runtime/find-electron';
import { attempt } from '#shared/problem';

let cache: string;
beforeEach(() => {
  cache = mkdtempSync(join(tmpdir(), 'equicover-cache-'));
  vi.stubEnv('EQUICOVER_CACHE', cache);
  vi.stubEnv('ELECTRON_OVERRIDE_DIST_PATH', undefined);
  vi.spyOn(console, 'error').mockReturnValue();
});
afterEach(() => rmSync(cache, { recursive: true }));

function distributionIn(parent: string) {
  const folder = join(parent, 'dist');
  mkdirSync(join(folder, 'Electron.app/Contents/MacOS'), { recursive: true });
  for (const name of ['electron', 'electron.exe', 'Electron.app/Contents/MacOS/Electron']) {
    writeFileSync(join(folder, name), '');
  }
  return folder;
}

const working = () => ({ name: 'near', version: '1', fetch: vi.fn(async (at: string) => distributionIn(at)) });
const breakingOff = () => ({
  name: 'far',
  version: '2',
  fetch: vi.fn(async (at: string): Promise<string> => {
    distributionIn(at);
    throw new Error('the line went dead');
  }),
});

test('the first source that works is fetched once, and later calls ask none', async () => {
  const sources = [breakingOff(), working()];
  const electron = await findElectron(cache, sources);
  expect(existsSync(electron.executable)).toBe(true);
  expect(await findElectron(cache, sources)).toEqual(electron);
  for (const { fetch } of sources) expect(fetch).toHaveBeenCalledOnce();
});

test('two fetches at once agree on one copy', async () => {
  const [first, second] = await Promise.all([findElectron(cache, [working()]), findElectron(cache, [working()])]);
  expect(first).toEqual(second);
  expect(readdirSync(cache)).toHaveLength(1);
});

test('when no source works, the reason is given and nothing is left in the cache', async () => {
  expect(await attempt(() => findElectron(cache, [breakingOff()]))).toMatchObject({
    problem: { code: 'no-electron', message: expect.stringContaining('From far: the line went dead') },
  });
  expect(readdirSync(cache)).toEqual([]);
});

test("the user's override comes first, and a wrong one is refused, not passed over", async () => {
  const source = working();
  vi.stubEnv('ELECTRON_OVERRIDE_DIST_PATH', distributionIn(cache));
  expect((await findElectron(cache, [source])).folder).toBe(join(cache, 'dist'));
  vi.stubEnv('ELECTRON_OVERRIDE_DIST_PATH', cache);
  expect(await attempt(() => findElectron(cache, [source]))).toMatchObject({ problem: { code: 'no-electron' } });
  expect(source.fetch).not.toHaveBeenCalled();
});

test("a checkout's link is followed, and another copy of the command doesn't see what it points to", async () => {
  const provided = await findElectron(cache, [working()]);
  symlinkSync(provided.folder, join(cache, CHECKOUT_LINK), 'junction');
  expect((await findElectron(cache, [breakingOff()])).folder).toBe(realpathSync(provided.folder));
  expect(await attempt(() => findElectron(join(cache, 'installed'), [breakingOff()]))).toMatchObject({
    problem: { code: 'no-electron', remedy: expect.stringContaining('ELECTRON_OVERRIDE_DIST_PATH') },
  });
});
