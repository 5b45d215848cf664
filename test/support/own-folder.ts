import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

// Vitest runs a setup file again for each test file, whereas the files that share a process load other modules once.
const folder = mkdtempSync(join(tmpdir(), 'equicover-files-'));
process.env.TEST_FOLDER = folder;
afterAll(() => rmSync(folder, { recursive: true, force: true }));
