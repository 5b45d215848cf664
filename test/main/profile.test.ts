import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Profile } from '#electron/main/profile';

let folder: string;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'equicover-profile-'))));
afterEach(() => rmSync(folder, { recursive: true, force: true }));

const open = () => new Profile(folder, (thrown) => expect.unreachable(String(thrown)));

test('a profile of version 1 is read, with its half-finished draft', () => {
  cpSync(join(import.meta.dirname, '../fixtures/profile-v1'), folder, { recursive: true });
  const profile = open();
  expect(profile.window).toEqual({
    bounds: { x: 40, y: 60, width: 1100, height: 700 },
    maximised: false,
    zoomFactor: 1.25,
  });
  expect(profile.recent).toEqual(['/audits/march.json', '/audits/cohort.csv']);
  expect(profile.unsaved.value).toEqual({
    file: '/audits/march.json',
    job: {
      data: '/audits/cohort.csv',
      settings: { task: 'regression', target: 'hba1c', alpha: 7, u: { kind: 'column' } },
    },
  });
});

test('the recent list keeps the last ten files, once each, for the next launch', async () => {
  const profile = open();
  for (const name of [...'abcdefghijkl', 'e']) profile.remember(name);
  await profile.written();
  expect(open().recent).toEqual([...'elkjihgfdc']);
});

test.each(['', '{"version": 1, "rec', 'null', '[]', '{"version": 1, "recent": 3}'])(
  'damaged settings (%j) give the defaults, and are replaced',
  async (text) => {
    writeFileSync(join(folder, 'settings.json'), text);
    const profile = open();
    expect(profile.recent).toEqual([]);
    profile.remember('a');
    await profile.written();
    expect(open().recent).toEqual(['a']);
  },
);

test("a newer version's settings are left untouched", async () => {
  const text = '{"version": 2, "recent": ["theirs"]}';
  writeFileSync(join(folder, 'settings.json'), text);
  const profile = open();
  profile.remember('ours');
  await profile.written();
  expect(profile.recent).toEqual(['ours']);
  expect(readFileSync(join(folder, 'settings.json'), 'utf8')).toBe(text);
});

test('a discarded draft leaves no file, even while it is still being written', async () => {
  const profile = open();
  profile.unsaved.set({ job: { data: 'a.csv', settings: { task: 'outliers' } } });
  await new Promise(setImmediate);
  profile.unsaved.set(undefined);
  await profile.written();
  expect(readdirSync(folder)).toEqual([]);
});

test('a profile that cannot be written reports it, and still works in memory', async () => {
  writeFileSync(join(folder, 'a-file'), '');
  const onFailure = vi.fn();
  const profile = new Profile(join(folder, 'a-file'), onFailure);
  profile.remember('a');
  await profile.written();
  expect(onFailure).toHaveBeenCalledOnce();
  expect(profile.recent).toEqual(['a']);
});
