import { homedir } from 'node:os';
import { expect, test, vi } from 'vitest';
import { Dialogs } from '#electron/main/dialogs';
import { Handles } from '#electron/main/handles';

const getPath = vi.hoisted(() => vi.fn());
vi.mock('electron', () => ({ app: { getPath } }));

test('dialogs start beside the latest file, else in Documents, else at home when Windows can’t find Documents', () => {
  getPath.mockReturnValue('/documents');
  expect(new Dialogs(undefined, '/audits/march.json').folder).toBe('/audits');
  expect(new Dialogs(undefined, undefined).folder).toBe('/documents');
  getPath.mockImplementation(() => {
    throw new Error("Failed to get 'documents' path");
  });
  expect(new Dialogs(undefined, undefined).folder).toBe(homedir());
});

test('a drive’s root has a name to show', () => {
  expect(new Handles().grant('/', 'folder').name).toBe('/');
});
